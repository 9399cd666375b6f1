import CheckedBytes
import Support

/// Converts a text plist to UTF-8 from the encoding that its byte order mark or XML declaration states.
enum PlistText {
    /// Name prefixes of the legacy encodings that are supersets of ASCII. Every key that iOS knows is ASCII, so
    /// decoding these as Latin-1 gives the same keys as iOS reads. Any other encoding is rejected: UTF-7 or ISO-2022,
    /// for example, can spell a key in a way that Latin-1 would miss.
    private static let asciiSupersets = [
        "ascii", "us-ascii", "iso-8859", "iso8859", "iso_8859", "latin", "windows-", "cp", "macintosh", "macroman",
        "x-mac", "shift_jis", "euc-", "gb", "big5", "koi8",
    ]
    /// An XML declaration ends within this many bytes.
    private static let declarationLimit = 200

    static func utf8(ofFile file: Bytes) throws(InputError) -> Bytes {
        if TextEncoding.marked(in: file) != nil {
            return try TextEncoding.utf8(ofFile: file)
        }
        guard !startsWithWideTag(file) else {
            throw InputError("the plist is UTF-16 or UTF-32 without a byte order mark; save it as UTF-8")
        }
        guard let name = declaredEncoding(in: file), name != "utf-8", name != "utf8" else { return file }
        guard asciiSupersets.contains(where: name.hasPrefix) else {
            throw InputError("the plist declares the encoding \"\(name)\", but is not in it; declare UTF-8", line: 1)
        }
        return Bytes(TextEncoding.latin1.toUTF8(file))
    }

    /// Whether the file starts with a `<` among zero bytes, as UTF-16 or UTF-32 without a byte order mark does. No
    /// parser accepts that, and this check lets the error name the cause.
    private static func startsWithWideTag(_ file: Bytes) -> Bool {
        let start = file.slice(to: MemoryLayout<UTF32.CodeUnit>.size)
        let zeroCount = start.count { byte in byte == 0 }
        return zeroCount >= 2 && start.contains("<")
    }

    /// The name in `<?xml … encoding="name"?>`, in lower case.
    private static func declaredEncoding(in file: Bytes) -> String? {
        let attribute: StaticString = "encoding="
        let head = file.slice(to: declarationLimit)
        guard head.starts(with: "<?xml"),
            let declarationEnd = head.firstIndex(of: ">"),
            let attributeStart = head.slice(to: declarationEnd).firstIndex(of: attribute)
        else { return nil }

        let quoted = head.slice(from: attributeStart + attribute.utf8CodeUnitCount)
        guard let quote = quoted.first, quote.isAny(of: "\"'"),
            let nameEnd = quoted.firstIndex(of: quote, from: 1)
        else { return nil }
        return quoted.slice(from: 1, to: nameEnd).text.lowercased()
    }
}
