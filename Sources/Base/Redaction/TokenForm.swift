import CheckedBytes
import Support

/// One form of a vendor's secret token, from vendor-tokens.txt.
package struct TokenForm: Sendable {
    private enum Alphabet: String {
        case digit, hex, letter, upper, alnum, word, base64

        func contains(_ byte: UInt8) -> Bool {
            switch self {
            case .digit: byte.isDigit
            case .hex: byte.hexValue != nil
            case .letter: byte.isLetter
            case .upper: byte.isUppercase || byte.isDigit
            case .alnum: byte.isAlphanumeric
            case .word: byte.isAlphanumeric || byte == "_" || byte == "-"
            case .base64: byte.isAlphanumeric || byte == "+" || byte == "/"
            }
        }
    }

    private enum Part {
        case text(Bytes)
        case run(Alphabet, lengths: ClosedRange<Int>)

        init(_ written: Substring.UTF8View) {
            guard written.first == UInt8(ascii: "<") else {
                self = .text(Bytes(written))
                return
            }
            let pieces = written.split { byte in byte.isAny(of: "<:->") }
            let fields = pieces.map { piece in String(decoding: piece, as: UTF8.self) }
            let lengths = fields.compactMap { field in Int(field) }
            guard let alphabet = Alphabet(rawValue: fields[0]), let least = lengths.first, let most = lengths.last
            else { preconditionFailure("vendor-tokens.txt has a faulty run, \(fields)") }
            self = .run(alphabet, lengths: least...most)
        }
    }

    /// Such as "Stripe secret key".
    package let name: String
    private let prefix: Bytes
    private let parts: [Part]

    init(name: String, prefix: Substring.UTF8View, parts: ArraySlice<Substring.UTF8View>) {
        self.name = name
        self.prefix = Bytes(prefix)
        self.parts = parts.map(Part.init)
    }

    /// The `AnchorSearch` anchors for this form: every possible value of a token's first four bytes.
    package var anchors: [[UInt8]] {
        guard prefix.count < AnchorSearch<Self>.anchorLength, case .run(let alphabet, _) = parts[0] else {
            return [Array(prefix)]
        }
        return (UInt8.min...UInt8.max).filter(alphabet.contains).map { byte in Array(prefix) + [byte] }
    }

    /// The token that starts at `start`. Nil if it is part of a longer word, an example value, or the public key ID in
    /// a signed URL.
    package func token(at start: Int, in text: Bytes) -> VendorToken? {
        guard text.slice(from: start).starts(with: prefix), !text.namesSigner(at: start) else { return nil }
        if let length = text.storedLength(before: start) {
            if let token = match(at: start, in: text.slice(to: start + length)) { return token }
        }
        guard text.startsWord(at: start) else { return nil }
        return match(at: start, in: text.slice(to: text.endOfPlistString(around: start) ?? text.count))
    }

    private func match(at start: Int, in text: Bytes) -> VendorToken? {
        var end = start + prefix.count
        var runs: [Range<Int>] = []
        for part in parts {
            switch part {
            case .text(let expected):
                for byte in expected {
                    // JSON may escape a slash.
                    if byte == "/", text.byte(at: end) == "\\" { end += 1 }
                    guard text.byte(at: end) == byte else { return nil }
                    end += 1
                }
            case .run(let alphabet, let lengths):
                let length = text.slice(from: end, to: end + lengths.upperBound).prefix(while: alphabet.contains).count
                guard lengths.contains(length) else { return nil }
                runs.append(end..<end + length)
                end += length
            }
        }
        guard !text.byte(at: end).isAlphanumeric, let first = runs.first, let last = runs.last,
            !VendorToken.isExample(text.slice(last))
        else { return nil }
        return VendorToken(name: name, range: start..<end, secretPart: first.lowerBound..<end)
    }
}

extension Bytes {
    /// The parameters in which a signed URL gives the ID of its signing key. That ID is not a secret.
    private static let signerFields: [StaticString] = [
        "credential=", "credential%3d", "?awsaccesskeyid=", "&awsaccesskeyid=", "ossaccesskeyid=",
    ]

    fileprivate func namesSigner(at offset: Int) -> Bool {
        let isKeyID = matches("AKIA", at: offset) || matches("LTAI", at: offset)
        return isKeyID && Self.signerFields.contains(where: slice(to: offset).endsIgnoringCase)
    }

    /// The stored length of the string at `offset`. Binary plists and similar formats pack strings end to end, each
    /// after a control byte and a length byte.
    fileprivate func storedLength(before offset: Int) -> Int? {
        let marker = byte(at: offset - 2)
        guard marker != 0, marker < UInt8(ascii: " "), !marker.isSpace else { return nil }
        return Int(byte(at: offset - 1))
    }

    /// The end of the binary plist string that contains the offset. The next object's marker looks like a letter, so
    /// the stored length is used. Nil unless the offset is in a string of at most 255 bytes.
    fileprivate func endOfPlistString(around offset: Int) -> Int? {
        guard starts(with: "bplist") else { return nil }
        let places = (offset - Int(UInt8.max)...offset).reversed()
        guard let start = places.first(where: { start in matches("_\u{10}", at: start - 3) }) else { return nil }
        let end = start + Int(byte(at: start - 1))
        return end > offset ? end : nil
    }

    /// Whether a word starts at the offset. The last character of an escape, as in `\n`, `%20` and `\u003d`, is not
    /// part of a word.
    fileprivate func startsWord(at offset: Int) -> Bool {
        !byte(at: offset - 1).isAlphanumeric || byte(at: offset - 2) == "\\" || byte(at: offset - 3) == "%"
            || matches("\\u00", at: offset - 6)
    }
}
