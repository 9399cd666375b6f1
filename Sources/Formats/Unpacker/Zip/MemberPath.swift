import CheckedBytes

/// Normalises a member's name to the path at which unpacking would put it.
enum MemberPath {
    /// Whether the name is already normalised, as nearly all are: it has no backslash, and no part that starts with a
    /// dot or a slash.
    static func isPlain(_ name: Bytes) -> Bool {
        if isDotOrSlash(name.byte(at: 0)) { return false }

        // This runs for every name in a zip, so it tests eight bytes at a time where it can.
        var offset = 0
        while let word = ByteWord(name, at: offset), let following = ByteWord(name, at: offset + 1) {
            if word.contains("\\") || word.containsSlash(beforeDotOrSlashIn: following) { return false }
            offset += ByteWord.size
        }
        while offset < name.count {
            if name[offset] == "\\" { return false }
            if name[offset] == "/", isDotOrSlash(name.byte(at: offset + 1)) { return false }
            offset += 1
        }
        return true
    }

    /// Backslashes become slashes; `.`, `..` and empty parts are resolved.
    static func resolve(_ name: Bytes) -> Bytes {
        var parts: [Slice<Bytes>] = []
        for part in name.split(whereSeparator: isSeparator) {
            if part.elementsEqual("..".utf8) {
                _ = parts.popLast()
            } else if !part.elementsEqual(".".utf8) {
                parts.append(part)
            }
        }
        return Bytes(Array(parts.joined(separator: "/".utf8)))
    }

    /// Whether two names differ at most in the kind of their separators.
    static func isSame(_ left: Bytes, _ right: Bytes) -> Bool {
        if left == right { return true }
        return left.elementsEqual(right) { leftByte, rightByte in
            leftByte == rightByte || (isSeparator(leftByte) && isSeparator(rightByte))
        }
    }

    static func isSeparator(_ byte: UInt8) -> Bool {
        byte == "/" || byte == "\\"
    }

    private static func isDotOrSlash(_ byte: UInt8) -> Bool {
        byte == "." || byte == "/"
    }
}

/// Eight bytes in one integer, so that a few instructions test them all.
private struct ByteWord {
    static let size = 8
    private static let lowestBits: UInt64 = 0x0101_0101_0101_0101
    private static let highestBits: UInt64 = 0x8080_8080_8080_8080

    private let bits: UInt64

    /// Nil if fewer than eight bytes are left.
    init?(_ bytes: Bytes, at offset: Int) {
        guard let bits = bytes.littleEndian(UInt64.self, at: offset) else { return nil }
        self.bits = bits
    }

    func contains(_ character: Unicode.Scalar) -> Bool {
        Self.hasZeroByte(bits ^ Self.repeating(character))
    }

    /// Whether some byte is a slash while the byte in the same place of `following` is a dot or a slash.
    func containsSlash(beforeDotOrSlashIn following: ByteWord) -> Bool {
        let zeroAtSlashes = bits ^ Self.repeating("/")
        // A dot is a slash without its lowest bit.
        let zeroAtDotsAndSlashes = (following.bits | Self.lowestBits) ^ Self.repeating("/")
        return Self.hasZeroByte(zeroAtSlashes | zeroAtDotsAndSlashes)
    }

    private static func repeating(_ character: Unicode.Scalar) -> UInt64 {
        lowestBits * UInt64(character.value)
    }

    /// Taking 1 from a byte turns its highest bit on only if the byte was 0.
    private static func hasZeroByte(_ bits: UInt64) -> Bool {
        (bits &- lowestBits) & ~bits & highestBits != 0
    }
}
