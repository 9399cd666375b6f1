import CheckedBytes
import Support

/// The regular expression of a CodeResources rule. The pattern is untrusted, so it runs as an automaton without
/// backtracking, in time proportional to its length times the path's. It supports POSIX extended syntax, except for
/// `{n,m}` counts and named character classes.
struct SealPattern: Sendable {
    enum Instruction: Sendable {
        /// One byte, which lies in one of the ranges, or in none if it is negated.
        case byte(in: [ClosedRange<UInt8>], isNegated: Bool)
        case start, end
        /// Continues at each of these offsets, which are relative to this instruction.
        case jump([Int])
    }

    private static let longest = 256

    private let program: [Instruction]

    init(_ text: String) throws(InputError) {
        guard text.utf8.count <= Self.longest else {
            throw InputError("a rule is over the limit of \(Self.longest) bytes")
        }
        var parser = SealPatternParser(Bytes(text.utf8))
        program = try parser.parse()
    }

    /// Whether the pattern matches anywhere in the path. The work done is subtracted from the `steps` budget.
    func matches(_ path: [UInt8], steps: Budget) -> Bool {
        // The position at which each instruction was last reached, so that it runs once there.
        var reachedAt = [Int](repeating: -1, count: program.count)
        var pending: [Int] = []
        for position in 0...path.count where !steps.isExceeded {
            var waiting: [Int] = []
            pending.append(0)
            while let index = pending.popLast() {
                steps.spend(1)
                guard index < program.count else { return true }
                guard reachedAt[index] != position else { continue }
                reachedAt[index] = position
                switch program[index] {
                case .jump(let distances): pending += distances.map { distance in index + distance }
                case .start: if position == 0 { pending.append(index + 1) }
                case .end: if position == path.count { pending.append(index + 1) }
                case .byte(let ranges, let isNegated):
                    guard position < path.count else { break }
                    steps.spend(ranges.count)
                    if ranges.contains(where: { range in range.contains(path[position]) }) != isNegated {
                        waiting.append(index + 1)
                    }
                }
            }
            pending = waiting
        }
        return false
    }
}
