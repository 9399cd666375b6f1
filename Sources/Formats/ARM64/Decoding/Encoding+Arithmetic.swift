extension Encoding.Form {
    fileprivate static let addConstant = Self(0x1100_0000, under: 0x1F80_0000)
    fileprivate static let logicWithConstant = Self(0x1200_0000, under: 0x1F80_0000)
    fileprivate static let bitField = Self(0x1300_0000, under: 0x1F80_0000)
    fileprivate static let moveInverted = Self(0x1280_0000, under: 0x7F80_0000)
    fileprivate static let moveZeroing = Self(0x5280_0000, under: 0x7F80_0000)
    fileprivate static let moveKeeping = Self(0x7280_0000, under: 0x7F80_0000)

    fileprivate static let logicShifted = Self(0x0A00_0000, under: 0x1F00_0000)
    fileprivate static let addShifted = Self(0x0B00_0000, under: 0x1F20_0000)
    fileprivate static let addExtended = Self(0x0B20_0000, under: 0x1F20_0000)
    fileprivate static let addWithCarrySettingFlags = Self(0x3A00_0000, under: 0x3FE0_0000)
    fileprivate static let compareIf = Self(0x3A40_0000, under: 0x3FE0_0000)
    fileprivate static let select = Self(0x1A80_0000, under: 0x1FE0_0000)
    /// Signs or authenticates a pointer. The pointer is treated as unchanged.
    fileprivate static let authenticate = Self(0xDAC1_0000, under: 0xFFFF_0000)
}

extension Encoding {
    var instructionWithConstant: Instruction {
        let wideShift = 16 * field(at: 21, width: 2)
        switch self {
        case .pageAddress: return .set(register(at: 0, is64Bit: true), to: pageAddress)
        case .nearAddress: return .set(register(at: 0, is64Bit: true), to: nearAddress)
        case .moveZeroing: return .set(target, to: UInt64(wideBits) << wideShift)
        case .moveInverted: return .set(target, to: ~(UInt64(wideBits) << wideShift) & target.mask)
        case .moveKeeping: return .insert(wideBits, into: target, shift: wideShift)
        case .addConstant:
            let isShifted = self[22]
            return additionToPointer(of: .constant(addedOffset << (isShifted ? 12 : 0)))
        case .logicWithConstant:
            guard let pattern = bitPattern else { return .trap }
            return logic(with: .constant(pattern), mayWriteStackPointer: true)
        case .bitField: return bitFieldMove
        default: return .overwrite(target)
        }
    }

    var instructionWithRegisters: Instruction {
        let condition = Condition(code: field(at: 12, width: 4))
        switch self {
        case .logicShifted:
            var adjustment = shift
            adjustment.inverts = self[21]
            return logic(with: .register(secondSource, adjustment), mayWriteStackPointer: false)
        case .addShifted:
            return .calculate(addition(into: target, firstSource, .register(secondSource, shift)))
        case .addExtended:
            return additionToPointer(of: .register(secondSource, extensionShifted(by: field(at: 10, width: 3))))
        case .compareIf:
            let hasConstant = self[11]
            let right: Operand = hasConstant ? .constant(UInt64(secondSource.index)) : .register(secondSource)
            let nowhere = Register(index: Register.zero.index, is64Bit: is64Bit)
            let otherwise = Flags(rawValue: UInt8(field(at: 0, width: 4)))
            return .compareIf(condition, addition(into: nowhere, firstSource, right), otherwise: otherwise)
        case .select:
            return .select(
                Selection(
                    target: target, condition: condition, first: firstSource, second: secondSource,
                    invertsSecond: self[30], incrementsSecond: self[10]))
        case .addWithCarrySettingFlags: return .overwriteWithFlags(target)
        case .authenticate: return .nothing
        default: return .overwrite(target)
        }
    }

    /// The zero or sign extension of an index or an addend, followed by a left shift.
    func extensionShifted(by amount: Int) -> Adjustment {
        var adjustment = Adjustment()
        adjustment.width = UInt8.bitWidth << field(at: 13, width: 2)
        adjustment.isSigned = self[15]
        adjustment.amount = amount
        return adjustment
    }

    private var shift: Adjustment {
        var adjustment = Adjustment()
        adjustment.shift = Adjustment.Shift(rawValue: field(at: 22, width: 2)) ?? .left
        adjustment.amount = field(at: 10, width: 6)
        return adjustment
    }

    private var additionSetsFlags: Bool { self[29] }

    private func addition(into target: Register, _ left: Register, _ right: Operand) -> Calculation {
        let subtracts = self[30]
        return Calculation(
            operation: subtracts ? .subtract : .add, target: target, left: left, right: right,
            setsFlags: additionSetsFlags)
    }

    /// Decodes the forms of `add` and `sub` in which register 31 can mean the stack pointer.
    private func additionToPointer(of right: Operand) -> Instruction {
        .calculate(
            addition(into: additionSetsFlags ? target : target.orStackPointer, firstSource.orStackPointer, right))
    }

    private func logic(with right: Operand, mayWriteStackPointer: Bool) -> Instruction {
        let operation: Calculation.Operation =
            switch (self[30], self[29]) {
            case (false, true): .or
            case (true, false): .exclusiveOr
            default: .and
            }
        let setsFlags = self[30] && self[29]
        let target = mayWriteStackPointer && !setsFlags ? target.orStackPointer : target
        return .calculate(
            Calculation(operation: operation, target: target, left: firstSource, right: right, setsFlags: setsFlags))
    }

    /// The constant of a logical instruction: a rotated run of ones, repeated. Nil for a reserved encoding.
    private var bitPattern: UInt64? {
        let sizeAndRun = field(at: 10, width: 6)
        // The highest bit of this gives the size of the element that repeats.
        let sizeCode = field(at: 22, width: 1) << 6 | ~sizeAndRun & 0x3F
        guard sizeCode > 1 else { return nil }
        let size = 1 << (Int.bitWidth - 1 - sizeCode.leadingZeroBitCount)

        let run = UInt64.lowBits(sizeAndRun % size + 1)
        let element = run.rotatedRight(by: field(at: 16, width: 6) % size, width: size)
        let oneInEachElement = UInt64.max / .lowBits(size)
        return element &* oneInEachElement & target.mask
    }

    private var bitFieldMove: Instruction {
        let rotation = field(at: 16, width: 6)
        let highestBit = field(at: 10, width: 6)
        guard let rest = BitFieldMove.Rest(rawValue: field(at: 29, width: 2)), max(rotation, highestBit) < target.width
        else { return .trap }

        let movesDown = highestBit >= rotation
        let sourcePosition = movesDown ? rotation : 0
        return .moveBits(
            BitFieldMove(
                target: target, source: firstSource, rest: rest, sourcePosition: sourcePosition,
                targetPosition: movesDown ? 0 : target.width - rotation, width: highestBit - sourcePosition + 1))
    }
}
