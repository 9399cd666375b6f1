import CheckedBytes

/// Turns a pattern into the instructions of `RegularExpression`. The limit on a pattern's length bounds its recursion.
struct RegularExpressionParser {
    private typealias Program = [RegularExpression.Instruction]

    private static let unreadable = InputError("a regular expression cannot be read")

    private let text: Bytes
    private var offset = 0

    init(_ text: Bytes) {
        self.text = text
    }

    mutating func parse() throws(InputError) -> [RegularExpression.Instruction] {
        let program = try alternatives()
        guard offset == text.count else { throw Self.unreadable }
        return program
    }

    private mutating func skip(_ character: Unicode.Scalar) -> Bool {
        guard offset < text.count, text[offset] == character else { return false }
        offset += 1
        return true
    }

    private mutating func take() throws(InputError) -> UInt8 {
        guard offset < text.count else { throw Self.unreadable }
        offset += 1
        return text[offset - 1]
    }

    private mutating func alternatives() throws(InputError) -> Program {
        var first: Program = []
        while offset < text.count, !text[offset].isAny(of: "|)") { first += repeated(try atom()) }
        guard skip("|") else { return first }
        let others = try alternatives()
        return [.jump([1, first.count + 2])] + first + [.jump([others.count + 1])] + others
    }

    private mutating func repeated(_ atom: Program) -> Program {
        if skip("*") { return repeated([.jump([1, atom.count + 2])] + atom + [.jump([-atom.count - 1])]) }
        if skip("+") { return repeated(atom + [.jump([-atom.count, 1])]) }
        if skip("?") { return repeated([.jump([1, atom.count + 1])] + atom) }
        return atom
    }

    private mutating func atom() throws(InputError) -> Program {
        let byte = try take()
        switch byte {
        case "^": return [.start]
        case "$": return [.end]
        case ".": return [.byte(in: [], isNegated: true)]
        case "[": return [try set()]
        case "(":
            let group = try alternatives()
            guard skip(")") else { throw Self.unreadable }
            return group
        case "{": throw Self.unreadable
        default:
            let literal = byte == "\\" ? try take() : byte
            return [.byte(in: [literal...literal], isNegated: false)]
        }
    }

    /// Parses a bracket expression from after its `[`. A `]` that comes first is a literal.
    private mutating func set() throws(InputError) -> RegularExpression.Instruction {
        let isNegated = skip("^")
        var ranges: [ClosedRange<UInt8>] = []
        repeat {
            guard !text.matches("[:", at: offset) else { throw Self.unreadable }
            let low = try take()
            let isRange = text.byte(at: offset + 1) != "]" && skip("-")
            let high = isRange ? try take() : low
            guard low <= high else { throw Self.unreadable }
            ranges.append(low...high)
        } while !skip("]")
        return .byte(in: ranges, isNegated: isNegated)
    }
}
