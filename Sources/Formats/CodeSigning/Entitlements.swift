import CheckedBytes
import Plist
import Support

/// Reads the two forms in which a signature holds its entitlements.
package enum Entitlements {
    /// The DER form is this tag around a version and the dictionary. The oldest DER form is a bare set.
    private static let versionedTag: UInt8 = 0x70
    private static let dictionaryTag: UInt8 = 0xB0

    package static func read(xml: Bytes) throws(InputError) -> [PlistEntry] {
        guard !xml.isEmpty else { return [] }
        return try PlistDocument.signed(xml).root.entries?.resolved(keeping: .last) ?? []
    }

    package static func read(der: Bytes) throws(InputError) -> [PlistEntry] {
        var root = try ASN1(der)
        if root.tag == versionedTag { root = try root.children(atLeast: 2)[1] }
        return try value(of: root).entries ?? []
    }

    private static func value(of element: ASN1) throws(InputError) -> PlistValue {
        switch element.tag {
        case ASN1.Tag.boolean:
            return .boolean(element.content.byte(at: 0) != 0)
        case ASN1.Tag.integer:
            return .integer(element.content.reduce(0) { number, byte in number &<< UInt8.bitWidth | Int64(byte) })
        case ASN1.Tag.utf8String:
            return .string(element.content.text)
        case ASN1.Tag.octets:
            return .data(Array(element.content))
        case ASN1.Tag.sequence:
            return .array(try element.children().map(value))
        case dictionaryTag, ASN1.Tag.set:
            return .dictionary(try element.children().map(entry))
        default:
            return .other(type: "value of another type")
        }
    }

    private static func entry(of pair: ASN1) throws(InputError) -> PlistEntry {
        let parts = try pair.children(atLeast: 2)
        return PlistEntry(parts[0].content.text, try value(of: parts[1]))
    }
}

extension PlistDocument {
    /// Parses a plist from a signature, CodeResources or a profile, which must not be binary: in a binary plist, a few
    /// bytes could expand to a million values.
    static func signed(_ content: Bytes) throws(InputError) -> PlistDocument {
        guard !isBinary(content) else { throw InputError("it is a binary plist, where signing tools write XML") }
        return try PlistDocument(content)
    }
}
