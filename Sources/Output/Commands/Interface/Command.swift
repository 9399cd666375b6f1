import Audit
import Reports
import RuleEngine

/// What the user can ask for. Parsing, `--help`, the man page and the completions all come from this and `Option`.
enum Command: String, CaseIterable {
    case scan, explain, suggest, calls, probe, rules, completions, manual

    /// What runs when the command line names no command.
    static let `default` = Command.scan

    /// The word that the user types.
    var name: String { rawValue }

    var summary: String {
        switch self {
        case .scan: "Audit apps, without using the network. This is the default."
        case .explain: "Say whether the app may load a URL, and why."
        case .suggest: "Print the narrowest ATS dictionary that fits the app."
        case .calls: "List each call of a function or a selector, with its arguments."
        case .probe: "Check the app's servers against ATS and its pins."
        case .rules: "List the rules, or show one in full."
        case .completions: "Print a completion script."
        case .manual: "Print the man page."
        }
    }

    /// "ipa-audit explain INPUT URL".
    var synopsis: String {
        var words = [Tool.name, self == .default ? "[\(name)]" : name]
        if !operandSynopsis.isEmpty {
            words.append(operandSynopsis)
        }
        return words.joined(separator: " ")
    }

    /// What follows the command's name.
    var operandSynopsis: String {
        switch self {
        case .scan: "INPUT..."
        case .explain: "INPUT URL"
        case .suggest: "INPUT"
        case .calls: "INPUT NAME..."
        case .probe: "INPUT... --allow DOMAIN"
        case .rules: "[ID]"
        case .completions: "bash|zsh|fish"
        case .manual: ""
        }
    }

    /// How many operands it takes.
    var operandCount: ClosedRange<Int> {
        switch self {
        case .scan, .probe: 1...Int.max
        case .explain: 2...2
        case .calls: 2...Int.max
        case .suggest, .completions: 1...1
        case .rules: 0...1
        case .manual: 0...0
        }
    }

    /// The words that an operand may be. Empty if the operands are files.
    var operandChoices: [String] {
        switch self {
        case .rules: Registry.catalogue.ids
        case .completions: Shell.allCases.map(\.rawValue)
        case .scan, .explain, .suggest, .calls, .probe, .manual: []
        }
    }

    /// What `--format` may be.
    var formats: [ReportFormat] {
        switch self {
        case .scan: ReportFormat.allCases
        case .probe: ReportFormat.allCases.filter { format in format != .cyclonedx && format != .answers }
        case .explain, .suggest, .calls: [.text, .json]
        case .rules: [.text, .json, .markdown]
        case .completions, .manual: [.text]
        }
    }

    /// The options that it takes.
    var options: [Option] {
        Option.allCases.filter { option in option.commands.contains(self) }
    }
}
