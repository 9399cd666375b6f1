import CheckedBytes

/// Reads fields from untrusted bytes, one after the other, and throws where a plain subscript would trap.
@usableFromInline package struct ByteCursor {
    /// No real size or offset reaches this, and a sum of a few smaller ones cannot overflow.
    @inlinable static var impossibleSize: UInt64 { 1 << 60 }

    @usableFromInline let bytes: Bytes
    @usableFromInline let subject: StaticString
    @usableFromInline let isBigEndian: Bool
    /// Where the next field starts. It may be set to anything, since each read checks it.
    @usableFromInline package var offset: Int

    /// `subject` names the structure in errors: "the zip directory".
    @inlinable package init(_ bytes: Bytes, at offset: Int = 0, of subject: StaticString, bigEndian: Bool = false) {
        self.bytes = bytes
        self.offset = offset
        self.subject = subject
        self.isBigEndian = bigEndian
    }

    @inlinable package var isAtEnd: Bool { offset >= bytes.count }

    /// The next `count` bytes, without a copy.
    @inlinable @inline(__always) package mutating func take(_ count: Int) throws(InputError) -> Bytes {
        guard count >= 0, offset >= 0, count <= bytes.count - offset else { throw damage("is cut short") }
        let start = offset
        offset += count
        return bytes.slice(from: start, to: offset)
    }

    /// Passes over the next `count` bytes, which must exist.
    @inlinable package mutating func skip(_ count: Int) throws(InputError) {
        _ = try take(count)
    }

    /// An unsigned integer of `width` bytes, at most 8.
    @inlinable package mutating func unsigned(_ width: Int) throws(InputError) -> UInt64 {
        let field = try take(width)
        var value: UInt64 = 0
        for step in 0..<width {
            // The most significant byte goes in first.
            let index = isBigEndian ? step : width - 1 - step
            value = (value << UInt8.bitWidth) | UInt64(field[index])
        }
        return value
    }

    /// An unsigned size or offset of `width` bytes, which is small enough to calculate with.
    @inlinable package mutating func integer(_ width: Int) throws(InputError) -> Int {
        let value = try unsigned(width)
        guard value < Self.impossibleSize else { throw damage("holds an impossible size") }
        return Int(value)
    }

    /// LEB128: seven bits a byte, the lowest first, for as long as the top bit is set.
    package mutating func variableLengthNumber() throws(InputError) -> UInt64 {
        var value: UInt64 = 0
        for shift in stride(from: 0, to: UInt64.bitWidth, by: 7) {
            let byte = try take(1)[0]
            value |= UInt64(byte & 0x7F) << shift
            if byte & 0x80 == 0 { return value }
        }
        throw damage("holds an impossible number")
    }

    /// Reads the bytes before the next NUL, and skips the NUL.
    package mutating func cString() throws(InputError) -> Bytes {
        guard let end = bytes.firstIndex(of: UInt8(0), from: offset) else { throw damage("is cut short") }
        defer { offset = end + 1 }
        return bytes.slice(from: offset, to: end)
    }

    @usableFromInline func damage(_ fault: StaticString) -> InputError {
        InputError("\(subject) \(fault)")
    }
}
