import ARM64
import CheckedBytes
import LoadedCode

/// The instructions of one function.
package struct Code {
    /// `orr x29, x29, #0x1000000000000000`, with which Swift marks the frame of an `async` function.
    private static let asyncPrologue: UInt32 = 0xB244_03BD
    private static let prologueLength = 4
    private static let reach = 24

    let function: Range<UInt64>
    let bytes: Bytes

    /// Whether it is a part of an `async` function. One without a frame of its own has no mark, but it reads x22, which
    /// any other function would have to set first.
    package var isAsync: Bool {
        let isMarked = (0..<Self.prologueLength).contains { index in
            bytes.littleEndian(UInt32.self, at: index * Instruction.size) == Self.asyncPrologue
        }
        let frame = SwiftRegister.asyncContext
        for address in addresses.prefix(isMarked ? 0 : Self.reach) {
            switch instruction(at: address) {
            case .transfer(let transfer) where transfer.base.index == frame: return true
            case .transfer(let save)
            where !save.isVector && [save.first, save.second].contains(where: { each in each?.index == frame }):
                return !save.isLoad && save.base != .stackPointer
            default: continue
            }
        }
        return isMarked
    }

    /// Whether the instruction's base register was just loaded from memory, and so holds no page.
    func reloadsBase(before address: UInt64) -> Bool {
        let base: Register
        switch instruction(at: address) {
        case .transfer(let transfer) where !transfer.base.isZero: base = transfer.base
        case .calculate(let sum): base = sum.left
        default: return false
        }
        for earlier in instructions(before: address, count: Self.reach).prefix(while: \.fallsThrough) {
            switch earlier {
            case .set(let register, _) where register.index == base.index: return false
            case .transfer(let load) where load.isLoad && !load.isVector && load.first.index == base.index: return true
            case .calculate(let sum) where sum.target.index == base.index: return true
            default: continue
            }
        }
        return false
    }

    /// Whether it sets up a frame of its own. A piece that the compiler outlined does not.
    package var hasFrame: Bool {
        addresses.prefix(Tracer.helperSize / Instruction.size).contains { address in
            guard case .calculate(let sum) = instruction(at: address) else { return false }
            return sum.target == .framePointer && sum.left == .stackPointer
        }
    }

    /// Whether an instruction puts a number that passes the test in a register.
    package func setsConstant(where passes: (UInt64) -> Bool) -> Bool {
        addresses.contains { address in
            switch instruction(at: address) {
            case .set(_, let number): passes(number)
            case .insert(let bits, _, _): passes(UInt64(bits))
            default: false
            }
        }
    }

    /// The 16-bit pieces of the numbers that it builds, in order. Swift's short strings can be read in them.
    package var immediateBytes: Bytes {
        let pieces = addresses.compactMap { address -> UInt16? in
            switch instruction(at: address) {
            case .set(_, let number): UInt16(exactly: number)
            case .insert(let bits, _, _): bits
            default: nil
            }
        }
        return Bytes(pieces.flatMap { piece in [UInt8(truncatingIfNeeded: piece), UInt8(piece >> UInt8.bitWidth)] })
    }

    /// Whether it may store to, or take the address of, these offsets from some pointer other than the stack's.
    package func mayWrite(offsets: Range<UInt64>) -> Bool {
        addresses.contains { address in
            switch instruction(at: address) {
            case .transfer(let store) where !store.isLoad && store.base != .stackPointer && store.base != .framePointer:
                guard case .constant(let offset) = store.offset else { return true }
                let size = UInt64(store.size * (store.second == nil ? 1 : 2))
                return offset < offsets.upperBound && offset + size > offsets.lowerBound
            case .calculate(let sum) where sum.operation == .add && sum.left != .stackPointer:
                guard case .constant(let offset) = sum.right else { return false }
                return offsets.contains(offset)
            default:
                return false
            }
        }
    }

    var addresses: StrideTo<UInt64> { stride(from: function.lowerBound, to: function.upperBound, by: Instruction.size) }

    func instruction(at address: UInt64) -> Instruction? {
        guard function.contains(address),
            let word = bytes.littleEndian(UInt32.self, at: Int(address - function.lowerBound))
        else { return nil }
        return Encoding(word, at: address).instruction
    }

    /// The nearest first.
    func instructions(before address: UInt64, count: Int) -> [Instruction] {
        (1...count).compactMap { distance in instruction(at: address &- UInt64(distance * Instruction.size)) }
    }
}

extension LoadedImage {
    package func code(of function: Range<UInt64>) -> Code {
        Code(function: function, bytes: space.bytes(from: function.lowerBound).slice(to: function.count))
    }
}

/// What one pass over a function shows of its blocks.
struct Outline {
    /// Whether it has a `@catch`, which any call before it may lead to.
    private(set) var catchesExceptions = false
    /// The instructions that the one before them does not run into.
    private var detached: Set<UInt64> = []
    /// Those that a branch names.
    private var named: Set<UInt64> = []

    /// `catchStubs` lead to the routine with which a handler takes its exception.
    init(of code: Code, catchStubs: Set<UInt64>) {
        for address in code.addresses {
            let next = address + UInt64(Instruction.size)
            switch code.instruction(at: address) {
            case .branch(let target, _):
                named.insert(target)
            case .jump(let target):
                if case .address(let address) = target { named.insert(address) }
                detached.insert(next)
            case .leave, .trap:
                detached.insert(next)
            case .call(.address(let target)) where catchStubs.contains(target):
                catchesExceptions = true
            default:
                break
            }
        }
        detached.remove(code.function.upperBound)
    }

    /// Only a table leads to these: that of a `switch`, or the unwinder's.
    var orphans: [UInt64] { detached.subtracting(named).sorted() }
}
