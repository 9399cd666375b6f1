/// A raw instruction word, with the fields that most forms share. Bit positions are those of Arm's manual.
@usableFromInline package struct Encoding: Sendable {
    /// A class of instructions: those that have these bits under this mask.
    @usableFromInline package struct Form: Sendable {
        @usableFromInline let mask: UInt32
        @usableFromInline let bits: UInt32

        @inlinable init(_ bits: UInt32, under mask: UInt32) {
            self.mask = mask
            self.bits = bits
        }

        @inlinable package static func ~= (form: Form, encoding: Encoding) -> Bool {
            encoding.word & form.mask == form.bits
        }
    }

    @usableFromInline let word: UInt32
    @usableFromInline let address: UInt64

    @inlinable package init(_ word: UInt32, at address: UInt64) {
        self.word = word
        self.address = address
    }

    @inlinable subscript(position: Int) -> Bool { word >> position & 1 == 1 }

    @inlinable func field(at position: Int, width: Int) -> Int {
        Int(word &>> UInt32(position) & (1 &<< UInt32(width) &- 1))
    }

    /// A sign-extended field in two's complement, so that it can be applied with a wrapping addition.
    @inlinable func signedField(at position: Int, width: Int) -> UInt64 {
        let atTop = Int32(bitPattern: word &<< UInt32(UInt32.bitWidth - position - width))
        return UInt64(bitPattern: Int64(atTop &>> Int32(UInt32.bitWidth - width)))
    }

    /// The target address of a PC-relative field that counts in instructions.
    @inlinable func relativeAddress(at position: Int, width: Int) -> UInt64 {
        address &+ signedField(at: position, width: width) &<< 2
    }

    var is64Bit: Bool { self[31] }
    var target: Register { register(at: 0) }
    var firstSource: Register { register(at: 5) }
    var secondSource: Register { register(at: 16) }

    func register(at position: Int, is64Bit: Bool? = nil) -> Register {
        Register(index: field(at: position, width: 5), is64Bit: is64Bit ?? self.is64Bit)
    }
}

/// The few forms that a fast pass over all of the code looks at, without decoding the rest.
extension Encoding.Form {
    /// `b` and `bl`.
    @inlinable package static var jumpOrCall: Self { Self(0x1400_0000, under: 0x7C00_0000) }
    /// `adrp`.
    @inlinable package static var pageAddress: Self { Self(0x9000_0000, under: 0x9F00_0000) }
    /// `adr`.
    @inlinable package static var nearAddress: Self { Self(0x1000_0000, under: 0x9F00_0000) }
    /// `add` of 12 bits to a 64-bit register.
    @inlinable package static var addOffset: Self { Self(0x9100_0000, under: 0xFFC0_0000) }
    /// `ldr` and `str` of any size, at a register plus an unsigned offset.
    @inlinable package static var scaledOffset: Self { Self(0x3900_0000, under: 0x3B00_0000) }
    /// `ldr` from an address near the instruction.
    @inlinable package static var literal: Self { Self(0x1800_0000, under: 0x3B00_0000) }
    /// `movz`, `movn` and `movk`.
    @inlinable package static var moveWide: Self { Self(0x1280_0000, under: 0x1F80_0000) }
}

/// The fields of those forms.
extension Encoding {
    @inlinable package var targetIndex: Int { field(at: 0, width: 5) }
    @inlinable package var baseIndex: Int { field(at: 5, width: 5) }
    @inlinable package var jumpTarget: UInt64 { relativeAddress(at: 0, width: 26) }
    @inlinable package var literalAddress: UInt64 { relativeAddress(at: 5, width: 19) }
    @inlinable package var nearAddress: UInt64 { address &+ addressDistance }
    @inlinable package var pageAddress: UInt64 { address & ~0xFFF &+ addressDistance &<< 12 }
    @inlinable package var addedOffset: UInt64 { UInt64(field(at: 10, width: 12)) }
    @inlinable package var scaledOffset: UInt64 { addedOffset &<< UInt64(truncatingIfNeeded: scale) }
    @inlinable package var isStore: Bool { !self[22] && (isVector || !self[23]) }
    @inlinable package var wideBits: UInt16 { UInt16(truncatingIfNeeded: field(at: 5, width: 16)) }

    @inlinable var isVector: Bool { self[26] }
    /// The base-2 logarithm of the size of a single access. A whole vector register has 16 bytes.
    @inlinable var scale: Int { isVector && self[23] ? 4 : field(at: 30, width: 2) }
    @inlinable var addressDistance: UInt64 { signedField(at: 5, width: 19) &<< 2 | UInt64(field(at: 29, width: 2)) }
}
