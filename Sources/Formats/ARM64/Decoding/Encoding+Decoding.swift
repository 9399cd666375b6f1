extension Encoding.Form {
    // The top-level encoding groups.
    fileprivate static let withConstant = Self(0x1000_0000, under: 0x1C00_0000)
    fileprivate static let control = Self(0x1400_0000, under: 0x1C00_0000)
    fileprivate static let memory = Self(0x0800_0000, under: 0x0A00_0000)
    fileprivate static let withRegisters = Self(0x0A00_0000, under: 0x0E00_0000)
    fileprivate static let vector = Self(0x0E00_0000, under: 0x0E00_0000)

    fileprivate static let branchOnZero = Self(0x3400_0000, under: 0x7E00_0000)
    fileprivate static let branchOnBit = Self(0x3600_0000, under: 0x7E00_0000)
    fileprivate static let branchOnFlags = Self(0x5400_0000, under: 0xFF00_0000)
    // These three cover the forms with pointer authentication too.
    fileprivate static let jumpToRegister = Self(0xD600_0000, under: 0xFEE0_0000)
    fileprivate static let callRegister = Self(0xD620_0000, under: 0xFEE0_0000)
    fileprivate static let leave = Self(0xD640_0000, under: 0xFFE0_0000)
    fileprivate static let systemCall = Self(0xD400_0001, under: 0xFFE0_001F)
    fileprivate static let readSystemRegister = Self(0xD520_0000, under: 0xFFE0_0000)
    fileprivate static let hintOrBarrier = Self(0xD500_0000, under: 0xFFE0_0000)

    // The vector instructions that write a general register or the flags.
    fileprivate static let roundToInteger = Self(0x1E20_0000, under: 0x5F22_FC00)
    fileprivate static let moveFromFloat = Self(0x1E26_0000, under: 0x5F27_FC00)
    fileprivate static let roundToFixedPoint = Self(0x1E18_0000, under: 0x5F3E_0000)
    fileprivate static let moveFromLane = Self(0x0E00_2C00, under: 0xBFE0_EC00)
    fileprivate static let compareFloats = Self(0x1E20_2000, under: 0x5F20_3C00)
    fileprivate static let compareFloatsIf = Self(0x1E20_0400, under: 0x5F20_0C00)

    fileprivate static let clearVector = Self(0x0F00_E400, under: 0x9FFF_FFE0)
}

extension Encoding {
    package var instruction: Instruction {
        switch self {
        case .withConstant: instructionWithConstant
        case .control: controlInstruction
        case .memory: memoryInstruction
        case .withRegisters: instructionWithRegisters
        case .vector: vectorInstruction
        default: .trap
        }
    }

    private var controlInstruction: Instruction {
        switch self {
        case .jumpOrCall:
            let links = self[31]
            return links ? .call(.address(jumpTarget)) : .jump(.address(jumpTarget))
        case .branchOnZero:
            return .branch(to: literalAddress, if: test(of: target.mask))
        case .branchOnBit:
            let position = field(at: 19, width: 5) + (is64Bit ? 32 : 0)
            return .branch(to: relativeAddress(at: 5, width: 14), if: test(of: 1 << position))
        case .branchOnFlags:
            return .branch(to: literalAddress, if: .flags(Condition(code: field(at: 0, width: 4))))
        case .jumpToRegister: return .jump(.register(firstSource))
        case .callRegister: return .call(.register(firstSource))
        case .leave: return .leave
        case .systemCall: return .overwriteWithFlags(Register(index: 0))
        case .readSystemRegister: return .overwrite(target)
        case .hintOrBarrier: return .nothing
        default: return .trap
        }
    }

    private func test(of mask: UInt64) -> Instruction.Test {
        let branchesIfSet = self[24]
        return branchesIfSet ? .isSet(target, mask: mask) : .isClear(target, mask: mask)
    }

    private var vectorInstruction: Instruction {
        switch self {
        case .roundToInteger, .moveFromFloat, .roundToFixedPoint, .moveFromLane: .overwrite(target)
        case .compareFloats, .compareFloatsIf: .overwriteWithFlags(.zero)
        case .clearVector: .clearVector(targetIndex)
        default: .overwriteVector(targetIndex)
        }
    }
}
