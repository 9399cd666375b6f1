import CheckedBytes
import Support

/// One element of BER, which signatures use with indefinite lengths. OpenSSL's own reader would re-encode the signed
/// attributes, and so reject valid signatures that have them out of order.
struct ASN1 {
    enum Tag {
        static let boolean: UInt8 = 0x01
        static let integer: UInt8 = 0x02
        static let octets: UInt8 = 0x04
        static let utf8String: UInt8 = 0x0C
        static let sequence: UInt8 = 0x30
        static let set: UInt8 = 0x31
        /// The context-specific tag `[0]`.
        static let field0: UInt8 = 0xA0
        static let isConstructed: UInt8 = 0x20
    }

    private static let subject: StaticString = "its ASN.1"
    private static let deepest = 24
    private static let indefiniteLength = 0x80
    private static let maxChildren = 100_000

    let tag: UInt8
    let content: Bytes
    /// The whole element as it is stored, including its tag and length.
    let whole: Bytes
    private let depth: Int

    /// Reads the element at the start of the bytes.
    init(_ bytes: Bytes, depth: Int = 0) throws(InputError) {
        guard depth < Self.deepest else { throw InputError("\(Self.subject) is nested too deeply") }
        self.depth = depth
        var cursor = ByteCursor(bytes, of: Self.subject, bigEndian: true)
        tag = try cursor.take(1)[0]

        let first = try cursor.integer(1)
        if first == Self.indefiniteLength {
            let start = cursor.offset
            while bytes.bigEndian(UInt16.self, at: cursor.offset) != 0 {
                cursor.offset += try ASN1(bytes.slice(from: cursor.offset), depth: depth + 1).whole.count
            }
            content = bytes.slice(from: start, to: cursor.offset)
            try cursor.skip(MemoryLayout<UInt16>.size)
        } else {
            let lengthSize = first - Self.indefiniteLength
            guard lengthSize <= MemoryLayout<UInt32>.size else {
                throw InputError("\(Self.subject) has an impossible length")
            }
            content = try cursor.take(lengthSize < 0 ? first : try cursor.integer(lengthSize))
        }
        whole = bytes.slice(to: cursor.offset)
    }

    func children() throws(InputError) -> [ASN1] {
        var children: [ASN1] = []
        var rest = content
        while !rest.isEmpty {
            guard children.count < Self.maxChildren else { throw InputError("\(Self.subject) has too many elements") }
            let child = try ASN1(rest, depth: depth + 1)
            children.append(child)
            rest = rest.slice(from: child.whole.count)
        }
        return children
    }

    /// Throws unless there are at least `count` children.
    func children(atLeast count: Int) throws(InputError) -> [ASN1] {
        let children = try children()
        guard children.count >= count else { throw InputError("\(Self.subject) lacks a field") }
        return children
    }

    /// The content of an octet string, which may be stored in pieces.
    func octets() throws(InputError) -> Bytes {
        guard tag & Tag.isConstructed != 0 else { return content }
        return Bytes(try children().flatMap(\.content))
    }
}
