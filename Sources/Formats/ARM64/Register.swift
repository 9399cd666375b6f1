/// A general register, as an instruction names it: all 64 bits, or the lower 32.
package struct Register: Equatable, Sendable {
    /// Includes the zero register and the stack pointer, which are both encoded as 31.
    package static let count = 33

    package static let framePointer = Register(index: 29)
    /// The zero register reads as 0 and ignores writes.
    package static let zero = Register(index: 31)
    package static let stackPointer = Register(index: 32)

    package let index: Int
    package let is64Bit: Bool

    package init(index: Int, is64Bit: Bool = true) {
        self.index = index
        self.is64Bit = is64Bit
    }

    package var isZero: Bool { index == Self.zero.index }
    package var width: Int { is64Bit ? 64 : 32 }
    package var mask: UInt64 { .lowBits(width) }

    /// For the operands in which the number 31 means the stack pointer.
    var orStackPointer: Register {
        isZero ? Register(index: Self.stackPointer.index, is64Bit: is64Bit) : self
    }
}

extension UInt64 {
    package static func lowBits(_ count: Int) -> UInt64 { ~(UInt64.max << count) }

    /// Interprets the lowest `width` bits as a signed number.
    package func signExtended(from width: Int) -> UInt64 {
        let unused = UInt64.bitWidth - width
        return UInt64(bitPattern: Int64(bitPattern: self << unused) >> unused)
    }

    func rotatedRight(by amount: Int, width: Int) -> UInt64 {
        (self >> amount | self << (width - amount)) & .lowBits(width)
    }
}
