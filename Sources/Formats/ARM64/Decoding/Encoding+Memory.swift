extension Encoding.Form {
    fileprivate static let pair = Self(0x2800_0000, under: 0x3A00_0000)
    fileprivate static let smallOffset = Self(0x3800_0000, under: 0x3B20_0000)
    fileprivate static let registerOffset = Self(0x3820_0800, under: 0x3B20_0C00)
    /// Also matches the loads with pointer authentication.
    fileprivate static let atomicUpdate = Self(0x3820_0000, under: 0x3F20_0000)
    fileprivate static let compareAndSwap = Self(0x08A0_0000, under: 0x3FA0_0000)
    fileprivate static let compareAndSwapPair = Self(0x0820_0000, under: 0xBFA0_0000)
    fileprivate static let loadExclusive = Self(0x0840_0000, under: 0x3F40_0000)
    fileprivate static let storeExclusive = Self(0x0800_0000, under: 0x3F40_0000)
    fileprivate static let acquireOrRelease = Self(0x1900_0000, under: 0x3F20_0C00)
    fileprivate static let vectorsMovingBase = Self(0x0C80_0000, under: 0xBE80_0000)
}

extension Encoding {
    private static let pointerScale = 3
    private static let wordScale = 2

    var memoryInstruction: Instruction {
        switch self {
        case .scaledOffset:
            return single(offset: .constant(scaledOffset))
        case .pair:
            return pair
        case .smallOffset:
            return single(offset: .constant(signedField(at: 12, width: 9)), indexing: indexing(at: 10))
        case .registerOffset:
            let isScaled = self[12]
            return single(
                offset: .register(register(at: 16, is64Bit: true), extensionShifted(by: isScaled ? scale : 0)))
        case .literal:
            return literal
        case .compareAndSwapPair:
            return .overwrite(secondSource, and: Register(index: secondSource.index | 1))
        case .compareAndSwap, .storeExclusive:
            return .overwrite(secondSource)
        case .loadExclusive:
            return .overwrite(target, and: register(at: 10))
        case .atomicUpdate:
            return .overwrite(target)
        case .acquireOrRelease:
            return isLoad || loadsSigned ? .overwrite(target) : .nothing
        case .vectorsMovingBase:
            return .overwrite(base)
        default:
            return isVector ? .overwriteVector(targetIndex) : .nothing
        }
    }

    private var isLoad: Bool { self[22] }
    private var loadsSigned: Bool { self[23] && !isVector }
    private var base: Register { register(at: 5, is64Bit: true).orStackPointer }

    private func indexing(at position: Int) -> Transfer.Indexing {
        guard self[position] else { return .offset }
        return self[position + 1] ? .before : .after
    }

    private func single(offset: Operand, indexing: Transfer.Indexing = .offset) -> Instruction {
        let isPrefetch = loadsSigned && scale == Self.pointerScale
        guard !isPrefetch else { return .nothing }

        let fillsRegister = loadsSigned ? !self[22] : scale == Self.pointerScale
        return .transfer(
            Transfer(
                isLoad: isLoad || loadsSigned, isVector: isVector, first: register(at: 0, is64Bit: fillsRegister),
                size: 1 << scale, isSigned: loadsSigned, base: base, offset: offset, indexing: indexing))
    }

    /// A load from an address near the instruction.
    private var literal: Instruction {
        let sizeCode = field(at: 30, width: 2)
        let isPrefetch = sizeCode == 3
        guard !isPrefetch else { return .nothing }

        let scale = Self.wordScale + (isVector ? sizeCode : sizeCode % 2)
        return .transfer(
            Transfer(
                isLoad: true, isVector: isVector, first: register(at: 0, is64Bit: sizeCode > 0), size: 1 << scale,
                isSigned: !isVector && self[31], base: .zero, offset: .constant(literalAddress)))
    }

    private var pair: Instruction {
        let sizeCode = field(at: 30, width: 2)
        let scale = Self.wordScale + (isVector ? sizeCode : sizeCode / 2)
        let fillsRegisters = sizeCode > 0
        return .transfer(
            Transfer(
                isLoad: isLoad,
                isVector: isVector,
                first: register(at: 0, is64Bit: fillsRegisters),
                second: register(at: 10, is64Bit: fillsRegisters),
                size: 1 << scale, isSigned: !isVector && self[30], base: base,
                offset: .constant(signedField(at: 15, width: 7) << scale), indexing: indexing(at: 23)))
    }
}
