import CheckedBytes

/// Converts XML, or a plist in any text form, to UTF-8 from the encoding that its byte order mark or XML declaration
/// states.
package enum XMLText {
    /// The encodings that a declaration may name. Any other is refused: UTF-7 or ISO-2022, for example, can spell a key
    /// in bytes that look like something else.
    private static let encodings: [String: TextEncoding] = [
        "utf-8": .utf8, "utf8": .utf8, "us-ascii": .ascii, "ascii": .ascii, "iso-8859-1": .latin1, "latin1": .latin1,
        "macintosh": .macRoman, "macroman": .macRoman, "x-mac-roman": .macRoman,
        // These agree with ASCII, so a file in one of them is read as long as it holds nothing else.
        "windows-1250": .ascii, "windows-1251": .ascii, "windows-1252": .ascii, "cp1252": .ascii, "iso-8859-2": .ascii,
        "iso-8859-15": .ascii, "gb2312": .ascii, "gbk": .ascii, "gb18030": .ascii, "big5": .ascii, "euc-jp": .ascii,
        "euc-kr": .ascii, "shift_jis": .ascii, "koi8-r": .ascii,
    ]
    /// An XML declaration ends within this many bytes.
    private static let declarationLimit = 200

    package static func utf8(ofFile file: Bytes) throws(InputError) -> Bytes {
        if TextEncoding.marked(in: file) != nil {
            return try TextEncoding.utf8(ofFile: file)
        }
        guard !startsWithWideTag(file) else {
            throw InputError("the file is UTF-16 or UTF-32 without a byte order mark; save it as UTF-8")
        }
        guard let name = declaredEncoding(in: file), encodings[name] != .utf8 else { return file }
        guard let text = try? encodings[name]?.decode(file) else {
            throw InputError("the file cannot be read in its declared encoding, \"\(name)\"; save it as UTF-8", line: 1)
        }
        return Bytes(text.utf8)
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
