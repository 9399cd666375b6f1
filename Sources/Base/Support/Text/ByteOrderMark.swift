import CheckedBytes

/// The bytes with which a file states its encoding: U+FEFF, written in that encoding.
package struct ByteOrderMark: Sendable {
    /// UTF-32 comes first, since its little-endian mark starts as that of UTF-16 does.
    fileprivate static let all = [
        ByteOrderMark(encoding: .utf32LittleEndian, bytes: [0xFF, 0xFE, 0x00, 0x00]),
        ByteOrderMark(encoding: .utf32BigEndian, bytes: [0x00, 0x00, 0xFE, 0xFF]),
        ByteOrderMark(encoding: .utf16LittleEndian, bytes: [0xFF, 0xFE]),
        ByteOrderMark(encoding: .utf16BigEndian, bytes: [0xFE, 0xFF]),
        ByteOrderMark(encoding: .utf8, bytes: [0xEF, 0xBB, 0xBF]),
    ]

    package let encoding: TextEncoding
    fileprivate let bytes: [UInt8]

    package var length: Int { bytes.count }
}

extension TextEncoding {
    /// The byte order mark at the start of a file, if it has one.
    package static func marked(in file: Bytes) -> ByteOrderMark? {
        ByteOrderMark.all.first { mark in file.starts(with: mark.bytes) }
    }

    /// A whole file as UTF-8 without a byte order mark. A file that has no mark is treated as UTF-8.
    ///
    /// UTF-8 is neither copied nor validated here: that is left to the parser, which can report the line of an error.
    package static func utf8(ofFile file: Bytes) throws(InputError) -> Bytes {
        guard let mark = marked(in: file) else { return file }
        let content = file.slice(from: mark.length)
        if mark.encoding == .utf8 { return content }
        return Bytes(try mark.encoding.decode(content).utf8)
    }

    /// The start of a file, which may end inside a character, as UTF-8 without a byte order mark.
    package static func normalized(_ head: Bytes) -> [UInt8] {
        guard let mark = marked(in: head) else { return Array(head) }
        return mark.encoding.toUTF8(head.slice(from: mark.length))
    }
}
