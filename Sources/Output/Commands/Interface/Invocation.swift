import CheckedBytes
import Files
import Reports
import Support

/// A command line that has been parsed, and checked against `Command` and `Option`.
struct Invocation {
    /// A higher `--jobs` counts as this.
    private static let maximumJobs = 256

    private(set) var command = Command.default
    /// Whether the command was typed, and not taken as the default.
    private(set) var namesCommand = false
    /// As paths, since a file's name need not be UTF-8.
    private(set) var operands: [Path] = []
    /// Each option that was given, with its values in order. A switch has none.
    private var values: [Option: [Bytes]] = [:]

    /// Takes the arguments after the program's name.
    init(_ arguments: [Bytes]) throws(InputError) {
        try parse(arguments)
        // These two work on a command line that is not finished yet.
        if has(.help) || has(.version) { return }
        try validate()
    }

    func has(_ option: Option) -> Bool {
        values[option] != nil
    }

    /// Every value of an option that may be repeated.
    func all(_ option: Option) -> [String] {
        values[option, default: []].map(\.text)
    }

    /// The value of an option. If it was given twice, the last one counts.
    subscript(option: Option) -> String? {
        values[option]?.last?.text
    }

    /// Every value of an option that names files. The bytes are kept, since a file's name need not be UTF-8.
    func paths(_ option: Option) -> [Path] {
        values[option, default: []].map { value in Path(value) }
    }

    /// The last of `paths`.
    func path(_ option: Option) -> Path? {
        paths(option).last
    }

    /// The format of the main report.
    var format: ReportFormat {
        self[.format].flatMap(ReportFormat.init) ?? .text
    }

    /// The operands as text, for those that are no files.
    var words: [String] {
        operands.map(\.name)
    }

    /// How many threads or connections to use.
    func jobs() throws(InputError) -> Int {
        guard let text = self[.jobs] else { return Environment.coreCount }
        guard let count = Int(text), count >= 1 else {
            throw InputError("--jobs takes a whole number of 1 or more, not \"\(text)\"")
        }
        return min(count, Self.maximumJobs)
    }
}

// MARK: - Parsing

extension Invocation {
    private mutating func parse(_ arguments: [Bytes]) throws(InputError) {
        var remaining = arguments[...]
        while let argument = remaining.popFirst() {
            if argument.equals("--") {
                // All that follows is an operand, even if it starts with a dash.
                operands += remaining.map { operand in Path(operand) }
                return
            }
            if let optionArgument = try OptionArgument(argument) {
                try add(optionArgument, remaining: &remaining)
            } else {
                add(word: argument)
            }
        }
    }

    /// Only the first word may name a command. Any other is an operand.
    private mutating func add(word: Bytes) {
        let isFirst = !namesCommand && operands.isEmpty
        if isFirst, let named = Command(rawValue: word.text) {
            command = named
            namesCommand = true
        } else {
            operands.append(Path(word))
        }
    }

    private mutating func add(_ argument: OptionArgument, remaining: inout ArraySlice<Bytes>) throws(InputError) {
        let option = argument.option
        if option.value == .absent {
            guard argument.attachedValue == nil else { throw InputError("\(option.flag) takes no value") }
            values[option] = []
            return
        }

        guard let value = argument.attachedValue ?? Self.takeValue(from: &remaining), !value.isEmpty else {
            throw InputError("\(option.flag) needs a value: \(option.synopsis)")
        }
        if case .choice(_, let choices) = option.value, !choices.contains(value.text) {
            let everyChoice = choices.listed(limit: choices.count, conjunction: "or")
            throw InputError("\(option.flag) takes \(everyChoice), not \"\(value.text)\"")
        }
        values[option, default: []].append(value)
    }

    /// The next argument, unless it is a long option: then the value was more likely forgotten.
    private static func takeValue(from remaining: inout ArraySlice<Bytes>) -> Bytes? {
        guard let next = remaining.first, !next.starts(with: "--") else { return nil }
        remaining.removeFirst()
        return next
    }
}

// MARK: - Checking that the parts fit together

extension Invocation {
    private func validate() throws(InputError) {
        for option in Option.allCases where has(option) && !option.commands.contains(command) {
            let owners = option.commands.map(\.name).listed()
            throw InputError("\(option.flag) is for \(owners), not for \(command.name)")
        }
        guard command.formats.contains(format) else {
            let formats = command.formats.map(\.rawValue).listed(conjunction: "or")
            throw InputError("\(command.name) writes \(formats), not \(format.rawValue)")
        }
        guard command.operandCount.contains(operands.count) else {
            let usage = "\(Tool.name) \(command.name) \(command.operandSynopsis)"
            throw InputError("usage: \(usage) (see \(Tool.name) --help)")
        }
        let optionsThatNeedCode: [Option] = [.requireCode, .traffic, .rules, .dsym]
        if has(.configOnly), let option = optionsThatNeedCode.first(where: has) {
            throw InputError("\(option.flag) needs the search of the code, which --config-only skips")
        }
    }
}
