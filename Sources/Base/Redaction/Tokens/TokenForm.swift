import CheckedBytes
import Support

/// One form of a vendor's secret token, from vendor-tokens.txt.
final class TokenForm: Sendable {
    enum Alphabet: String {
        case digit, hex, upper, lower, alnum, word, unreserved, base64

        func contains(_ byte: UInt8) -> Bool {
            switch self {
            case .digit: byte.isDigit
            case .hex: byte.hexValue != nil
            case .upper: byte.isUppercase || byte.isDigit
            case .lower: byte.isLowercase || byte.isDigit
            case .alnum: byte.isAlphanumeric
            case .word: byte.isAlphanumeric || byte == "_" || byte == "-"
            case .unreserved: byte.isAlphanumeric || byte.isAny(of: "_-.~")
            case .base64: byte.isAlphanumeric || byte == "+" || byte == "/"
            }
        }
    }

    enum Part {
        case text(Bytes)
        case run(Alphabet, lengths: ClosedRange<Int>)
        case padding
        case has(Bytes)
        case claim(key: String, value: String)

        init(_ written: String) {
            guard written.hasPrefix("<") else {
                self = .text(Bytes(written.utf8))
                return
            }
            let fields = String(written.dropFirst().dropLast()).components(separatedBy: ":")
            switch fields[0] {
            case "padding":
                self = .padding
            case "has":
                self = .has(Bytes(fields[1].utf8))
            case "claim":
                let pair = fields[1].components(separatedBy: "=")
                self = .claim(key: pair[0], value: pair[1])
            default:
                let lengths = fields[1].components(separatedBy: "-").compactMap { number in Int(number) }
                guard let alphabet = Alphabet(rawValue: fields[0]), let min = lengths.first, let max = lengths.last
                else { preconditionFailure("vendor-tokens.txt has a faulty part, \(written)") }
                self = .run(alphabet, lengths: min...max)
            }
        }
    }

    /// Fixed text of this length does not occur by chance, or as part of a name.
    private static let minDistinctiveLength = 7

    /// Such as "Stripe secret key".
    let name: String
    let marker: Bytes
    /// The run before the marker, if the token has one.
    let lead: Part?
    let parts: [Part]

    init(name: String, marker: Bytes, lead: Part?, parts: [Part]) {
        self.name = name
        self.marker = marker
        self.lead = lead
        self.parts = parts
    }

    var isDistinctive: Bool {
        parts.reduce(marker.count) { length, part in
            switch part {
            case .text(let text), .has(let text): length + text.count
            case .claim(_, let value): length + value.utf8.count
            case .run, .padding: length
            }
        } >= Self.minDistinctiveLength
    }

    /// The `AnchorSearch` anchors for this form: every possible value of the four bytes at its marker.
    var anchors: [SearchAnchor] {
        guard marker.count < SearchAnchor.length, case .run(let alphabet, _) = parts[0] else {
            return [SearchAnchor(marker)]
        }
        return (UInt8.min...UInt8.max).filter(alphabet.contains).map { byte in SearchAnchor(marker, followedBy: byte) }
    }

    /// The text that has this form around a marker at `offset`, whatever comes before and after it.
    func match(at offset: Int, in text: Bytes) -> VendorToken? {
        guard text.slice(from: offset).starts(with: marker), let start = start(before: offset, in: text) else {
            return nil
        }
        var end = offset + marker.count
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
            case .padding:
                end += text.slice(from: end, to: end + 2).prefix { byte in byte == "=" }.count
            case .has(let wanted):
                guard text.slice(start..<end).firstIndex(of: wanted) != nil else { return nil }
            case .claim(let key, let value):
                guard Self.claims(ofJWT: text.slice(start..<end))?[key]?.string == value else { return nil }
            }
        }
        let secretStart = lead == nil ? runs[0].lowerBound : start
        return VendorToken(name: name, range: start..<end, secretPart: secretStart..<end)
    }

    /// Whether the token's random part could be mistaken for a name in camel case.
    var mayLookLikeName: Bool {
        !isDistinctive && parts.contains { part in if case .run(.alnum, _) = part { true } else { false } }
    }

    private func start(before offset: Int, in text: Bytes) -> Int? {
        guard case .run(let alphabet, let lengths) = lead else { return offset }
        let before = text.slice(from: offset - lengths.upperBound, to: offset)
        let length = before.reversed().prefix(while: alphabet.contains).count
        return lengths.contains(length) ? offset - length : nil
    }

    private static func claims(ofJWT token: Bytes) -> JSON? {
        let payload = token.text.components(separatedBy: ".")[1]
        return Base64.decode(urlSafe: payload).flatMap { bytes in try? JSONReader.read(Bytes(bytes)) }
    }
}
