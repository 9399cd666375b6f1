/// The completion script for fish. Each line is one call of `complete`, with these flags:
///
///     -n  a condition          -l  a long option      -r  it needs a value
///     -a  the words to offer   -s  its short form     -f  offer no files
///     -d  a description                               -x  both -r and -f
enum FishCompletion {
    static var script: String {
        let lines = Command.allCases.flatMap(lines(for:)) + Option.allCases.map(line(for:))
        return lines.joined(separator: "\n") + "\n"
    }

    /// Offers the command as the first word, and after it the words that it takes.
    private static func lines(for command: Command) -> [String] {
        var lines = [complete(["-n __fish_use_subcommand", "-a", command.name, "-d", command.summary.singleQuoted])]
        if !command.operandChoices.isEmpty {
            let condition = hasSeen(anyOf: [command])
            let words = command.operandChoices.asWordList
            lines.append(complete(["-n", condition.singleQuoted, "-f", "-a", words.singleQuoted]))
        }
        return lines
    }

    private static func line(for option: Option) -> String {
        var arguments: [String] = []
        if let condition = condition(forOffering: option) {
            arguments += ["-n", condition.singleQuoted]
        }
        arguments += ["-l", option.name]
        if let letter = option.letter {
            arguments += ["-s", String(letter)]
        }
        switch option.value {
        case .absent: break
        case .file, .folder: arguments.append("-r")
        case .text: arguments.append("-x")
        case .choice(_, let choices): arguments += ["-x", "-a", choices.asWordList.singleQuoted]
        }
        arguments += ["-d", option.menuDescription.singleQuoted]
        return complete(arguments)
    }

    /// Nil if every command takes the option.
    private static func condition(forOffering option: Option) -> String? {
        guard option.commands.contains(.default) else { return hasSeen(anyOf: option.commands) }

        // The default command need not be typed, so its options show until another command rules them out.
        let others = Command.allCases.filter { command in !option.commands.contains(command) }
        guard !others.isEmpty else { return nil }
        return "not " + hasSeen(anyOf: others)
    }

    private static func hasSeen(anyOf commands: [Command]) -> String {
        "__fish_seen_subcommand_from " + commands.map(\.name).asWordList
    }

    private static func complete(_ arguments: [String]) -> String {
        "complete -c ipa-audit " + arguments.asWordList
    }
}
