import CheckedBytes

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// A text encoding that a file or its format declares. Encodings are never guessed.
package enum TextEncoding: String, Sendable {
    case utf8 = "UTF-8"
    case utf16LittleEndian = "UTF-16LE"
    case utf16BigEndian = "UTF-16BE"
    case utf32LittleEndian = "UTF-32LE"
    case utf32BigEndian = "UTF-32BE"
    case latin1 = "ISO-8859-1"
    case macRoman = "Mac OS Roman"
    case ascii = "ASCII"

    /// The text of a whole file or string, which must be valid in this encoding.
    package func decode(_ bytes: Bytes) throws(InputError) -> String {
        guard let text = String(bytes: bytes, encoding: stringEncoding) else {
            throw InputError("the text is not valid \(rawValue), its stated encoding; save it as UTF-8")
        }
        return text
    }

    /// Converts without ever failing. This suits Latin-1, in which all bytes are valid, and a search window, which may
    /// end inside a character. Invalid input becomes U+FFFD, except that UTF-8 is only copied.
    package func toUTF8(_ bytes: Bytes) -> [UInt8] {
        switch self {
        case .utf8, .ascii: Array(bytes)
        case .macRoman: Array(((try? decode(bytes)) ?? "").utf8)
        case .utf16LittleEndian: transcoded(units(of: UInt16.self, in: bytes, bigEndian: false), from: UTF16.self)
        case .utf16BigEndian: transcoded(units(of: UInt16.self, in: bytes, bigEndian: true), from: UTF16.self)
        case .utf32LittleEndian: transcoded(units(of: UInt32.self, in: bytes, bigEndian: false), from: UTF32.self)
        case .utf32BigEndian: transcoded(units(of: UInt32.self, in: bytes, bigEndian: true), from: UTF32.self)
        // Each Latin-1 byte equals its Unicode code point.
        case .latin1: transcoded(bytes.lazy.map(UInt32.init), from: UTF32.self)
        }
    }

    private var stringEncoding: String.Encoding {
        switch self {
        case .utf8: .utf8
        case .utf16LittleEndian: .utf16LittleEndian
        case .utf16BigEndian: .utf16BigEndian
        case .utf32LittleEndian: .utf32LittleEndian
        case .utf32BigEndian: .utf32BigEndian
        case .latin1: .isoLatin1
        case .macRoman: .macOSRoman
        case .ascii: .ascii
        }
    }
}

/// The whole integers of this type in `bytes`.
private func units<Unit: FixedWidthInteger & BitwiseCopyable>(
    of type: Unit.Type, in bytes: Bytes, bigEndian: Bool
) -> some Collection<Unit> {
    let width = MemoryLayout<Unit>.size
    return (0..<bytes.count / width).lazy.map { index in
        let unit = bytes.littleEndian(type, at: index * width) ?? 0
        return bigEndian ? unit.byteSwapped : unit
    }
}

/// The standard library's `transcode`, which is several times as fast as going through a `String`.
private func transcoded<Source: Unicode.Encoding>(
    _ units: some Collection<Source.CodeUnit>, from source: Source.Type
) -> [UInt8] {
    var utf8: [UInt8] = []
    utf8.reserveCapacity(units.count)
    _ = transcode(units.makeIterator(), from: source, to: UTF8.self, stoppingOnError: false) { byte in
        utf8.append(byte)
    }
    return utf8
}
