import CheckedBytes

/// A regular expression whose pattern or subject is untrusted. It runs as an automaton without backtracking, in time
/// proportional to its length times the subject's. It supports POSIX extended syntax, except for `{n,m}` counts and
/// named character classes.
package struct RegularExpression: Sendable {
    enum Instruction: Sendable {
        /// One byte, which lies in one of the ranges, or in none if it is negated.
        case byte(in: [ClosedRange<UInt8>], isNegated: Bool)
        case start, end
        /// Continues at each of these offsets, which are relative to this instruction.
        case jump([Int])
    }

    private static let maxLength = 1024

    private let program: [Instruction]
    /// The text with which every match starts. Looking for it rules out most subjects at once.
    private let literalStart: Bytes
    /// For each byte, whether a match can start with it. All are set if a match can be empty.
    private let canStart: [Bool]

    package init(_ text: String) throws(InputError) {
        guard text.utf8.count <= Self.maxLength else {
            throw InputError("a regular expression is over the limit of \(Self.maxLength) bytes")
        }
        var parser = RegularExpressionParser(Bytes(text.utf8))
        program = try parser.parse()
        // A choice or a repetition starts with a jump, so these instructions run in turn for every match.
        var literal: [UInt8] = []
        for instruction in program {
            if case .start = instruction { continue }
            guard case .byte(let ranges, isNegated: false) = instruction, ranges.count == 1, ranges[0].count == 1 else {
                break
            }
            literal.append(ranges[0].lowerBound)
        }
        literalStart = Bytes(literal)
        canStart = Self.firstBytes(of: program)
    }

    private static func firstBytes(of program: [Instruction]) -> [Bool] {
        var canStart = [Bool](repeating: false, count: 256)
        var pending = [0]
        var seen: Set<Int> = []
        while let index = pending.popLast() {
            guard seen.insert(index).inserted else { continue }
            switch index < program.count ? program[index] : .end {
            case .jump(let distances): pending += distances.map { distance in index + distance }
            case .start: pending.append(index + 1)
            case .end, .byte(_, isNegated: true): return canStart.map { _ in true }
            case .byte(let ranges, _): for byte in ranges.joined() { canStart[Int(byte)] = true }
            }
        }
        return canStart
    }

    /// Whether the pattern matches anywhere in the text. The work done is subtracted from the `steps` budget.
    package func matches(_ text: Bytes, steps budget: Budget = .unlimited) -> Bool {
        var steps = 1 + text.count / 32
        defer { budget.spend(steps) }
        guard literalStart.isEmpty || text.firstIndex(of: literalStart) != nil else { return false }

        // The position at which each instruction was last reached, so that it runs once there.
        var reachedAt = [Int](repeating: -1, count: program.count)
        var pending: [Int] = []
        var waiting: [Int] = []
        for position in 0...text.count where steps <= budget.remaining {
            if canStart[Int(text.byte(at: position))] { pending.append(0) }
            while let index = pending.popLast() {
                steps += 1
                guard index < program.count else { return true }
                guard reachedAt[index] != position else { continue }
                reachedAt[index] = position
                switch program[index] {
                case .jump(let distances): for distance in distances { pending.append(index + distance) }
                case .start: if position == 0 { pending.append(index + 1) }
                case .end: if position == text.count { pending.append(index + 1) }
                case .byte(let ranges, let isNegated):
                    guard position < text.count else { break }
                    steps += ranges.count
                    if ranges.contains(where: { range in range.contains(text[position]) }) != isNegated {
                        waiting.append(index + 1)
                    }
                }
            }
            swap(&pending, &waiting)
        }
        return false
    }
}
