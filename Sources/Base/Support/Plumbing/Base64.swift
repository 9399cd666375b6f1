import CheckedBytes

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Padded Base64.
package enum Base64 {
    /// Nil unless the text is Base64. White space is skipped.
    package static func decode(_ text: String) -> [UInt8]? {
        decode(digits: Array(text.utf8).filter { byte in !byte.isSpace })
    }

    package static func decode(digits: [UInt8]) -> [UInt8]? { Data(base64Encoded: Data(digits)).map(Array.init) }

    /// For the alphabet with `-` and `_`, and without padding.
    package static func decode(urlSafe text: String) -> [UInt8]? {
        let standard = text.escaping { scalar in scalar == "-" ? "+" : scalar == "_" ? "/" : nil }
        return decode(standard + String(repeating: "=", count: (4 - text.utf8.count % 4) % 4))
    }

    package static func encode(_ bytes: [UInt8]) -> String {
        Data(bytes).base64EncodedString()
    }
}
