/// The completion script for zsh. It describes each command to zsh's `_arguments`.
enum ZshCompletion {
    private static let lineContinuation = " \\\n        "

    static var script: String {
        let commandNames = Command.allCases.map(\.name)
        let branches = Command.allCases.map(branch(for:))
        return """
            #compdef ipa-audit
            _ipa_audit_start() {
                _alternative 'commands:command:(\(commandNames.asWordList))' 'files:input:_files'
            }

            local command=${words[(r)(\(commandNames.asAlternatives))]}
            case ${command:-\(Command.default.name)} in
            \(branches.joined(separator: "\n"))
            esac

            """
    }

    /// One branch of the `case` statement, with a line for each option and one for the operands.
    private static func branch(for command: Command) -> String {
        let specifications = command.options.map(specification(of:)) + [operandSpecification(of: command)]
        let call = ["_arguments"] + specifications.map(\.singleQuoted)
        return "    \(command.name)) \(call.joined(separator: lineContinuation)) ;;"
    }

    /// `*FLAG=[DESCRIPTION]:LABEL:ACTION`. The star lets the option repeat, and the action completes its value.
    private static func specification(of option: Option) -> String {
        let description = "[\(option.menuDescription)]"
        switch option.value {
        case .absent:
            return "*\(option.flag)\(description)"
        case .file:
            return "*\(option.flag)=\(description):file:_files"
        case .folder:
            return "*\(option.flag)=\(description):folder:_files -/"
        case .text:
            // A lone space is the action that offers nothing.
            return "*\(option.flag)=\(description):value: "
        case .choice(_, let choices):
            return "*\(option.flag)=\(description):value:(\(choices.asWordList))"
        }
    }

    /// `*:LABEL:ACTION`, for any number of operands.
    private static func operandSpecification(of command: Command) -> String {
        if command == .default {
            // The word may still turn out to be another command.
            return "*:input:_ipa_audit_start"
        }
        if command.operandChoices.isEmpty {
            return "*:input:_files"
        }
        return "*:name:(\(command.operandChoices.asWordList))"
    }
}
