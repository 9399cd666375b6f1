import ARM64
import CheckedBytes

/// An instruction that names an address.
package struct Reference {
    package enum Kind {
        /// `b` and `bl`.
        case call
        /// It puts the address in a register.
        case address
        case load, store
    }

    package let site: UInt64
    package internal(set) var target: UInt64
    package let kind: Kind
}

/// Says of each 16 bits whether an instruction that puts them in a register is of interest.
package struct ConstantFilter: Sendable {
    let passes: [Bool]

    /// The test gets the two bytes in the order in which a string has them. `movn` stores them inverted.
    package init(_ test: (UInt8, UInt8) -> Bool) {
        func accepts(_ bits: UInt16) -> Bool { test(UInt8(truncatingIfNeeded: bits), UInt8(bits >> UInt8.bitWidth)) }
        passes = (0...UInt16.max).map { bits in accepts(bits) || accepts(~bits) }
    }
}

/// One linear pass over code, which finds the addresses that its instructions name.
///
/// It decodes only a few forms and follows no branch: it remembers the last page that each register was given. So it
/// may report a little too much, which only costs a trace.
enum ReferenceScanner {
    /// For each value of an instruction's top ten bits, a mask of the base registers with which it is of interest. The
    /// frame pointer and the stack pointer never hold a page.
    private static let basesByTopBits = (0..<UInt32(1024)).map(bases)

    private static func bases(forTopBits bits: UInt32) -> UInt32 {
        let encoding = Encoding(bits << 22, at: 0)
        let withBase: [Encoding.Form] = [.scaledOffset, .addOffset]
        let others: [Encoding.Form] = [.jumpOrCall, .literal, .nearAddress, .pageAddress, .moveWide]
        if withBase.contains(where: { form in form ~= encoding }) { return 0x5FFF_FFFF }
        return others.contains { form in form ~= encoding } ? .max : 0
    }

    @inline(__always) static func scan(
        _ code: Bytes, at start: UInt64, constant: (_ bits: UInt16, _ site: UInt64) -> Void = { _, _ in },
        found: (Reference) -> Void
    ) {
        var pages = [UInt64](repeating: 0, count: Register.count)
        // Read once, since another module's constant costs a call each time.
        let step = Instruction.size
        let basesByTopBits = Self.basesByTopBits
        var offset = 0
        while let word = code.littleEndian(UInt32.self, at: offset) {
            let site = start &+ UInt64(truncatingIfNeeded: offset)
            let encoding = Encoding(word, at: site)
            offset &+= step

            // One branch that the processor can mostly predict turns most instructions away.
            let bases: UInt32 = basesByTopBits[Int(word >> 22)]
            let base = UInt32(truncatingIfNeeded: encoding.baseIndex)
            guard (bases &>> base) & 1 == 1 else { continue }
            switch encoding {
            case .jumpOrCall:
                found(Reference(site: site, target: encoding.jumpTarget, kind: .call))
            case .scaledOffset:
                let target = pages[encoding.baseIndex] &+ encoding.scaledOffset
                found(Reference(site: site, target: target, kind: encoding.isStore ? .store : .load))
            case .addOffset:
                found(Reference(site: site, target: pages[encoding.baseIndex] &+ encoding.addedOffset, kind: .address))
            case .literal:
                found(Reference(site: site, target: encoding.literalAddress, kind: .load))
            case .nearAddress:
                found(Reference(site: site, target: encoding.nearAddress, kind: .address))
            case .pageAddress:
                pages[encoding.targetIndex] = encoding.pageAddress
            case .moveWide:
                constant(encoding.wideBits, site)
            default:
                break
            }
        }
    }
}

/// A set of addresses that turns nearly every other address away with one array look-up.
struct AddressFilter {
    private static let markCount = 1 << 14

    private let addresses: Set<UInt64>
    private var marks = [Bool](repeating: false, count: markCount)

    init(_ addresses: Set<UInt64>) {
        self.addresses = addresses
        for address in addresses { marks[Self.mark(of: address)] = true }
    }

    @inline(__always) func contains(_ address: UInt64) -> Bool {
        marks[Self.mark(of: address)] && addresses.contains(address)
    }

    @inline(__always) private static func mark(of address: UInt64) -> Int {
        Int(truncatingIfNeeded: address &>> 2 ^ address &>> 16) & (markCount - 1)
    }
}
