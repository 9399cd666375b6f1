/// The completion script for bash.
enum BashCompletion {
    private static let branchIndent = String(repeating: " ", count: 8)

    static var script: String {
        let commandNames = Command.allCases.map(\.name)
        let valueBranches = Option.allCases.compactMap(branch(completingValueOf:))
        let commandBranches = Command.allCases.map(branch(describing:))
        return """
            # bash completion for ipa-audit
            _ipa_audit_offer() {
                local word
                for word in $1; do [[ $word == "$current"* ]] && COMPREPLY+=("$word"); done
            }

            _ipa_audit() {
                local current=${COMP_WORDS[COMP_CWORD]} command=\(Command.default.name) options words word
                COMPREPLY=()
                for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
                    case $word in \(commandNames.asAlternatives)) command=$word; break ;; esac
                done
                case ${COMP_WORDS[COMP_CWORD-1]} in
            \(valueBranches.joined(separator: "\n"))
                esac
                case $command in
            \(commandBranches.joined(separator: "\n"))
                esac
                if [[ $current == -* ]]; then
                    _ipa_audit_offer "$options"
                elif ((COMP_CWORD == 1)); then
                    _ipa_audit_offer \(commandNames.asWordList.singleQuoted)
                    compopt -o filenames 2>/dev/null
                    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$current")
                else
                    _ipa_audit_offer "$words"
                fi
            }
            complete -o default -F _ipa_audit ipa-audit

            """
    }

    /// What to offer when the previous word is the option. Nil for a switch.
    private static func branch(completingValueOf option: Option) -> String? {
        var spellings = [option.flag]
        if let letter = option.letter {
            spellings.append("-\(letter)")
        }

        // When nothing is offered, bash offers files, unless its default is turned off.
        switch option.value {
        case .absent:
            return nil
        case .file, .folder:
            return branch(matching: spellings, "return")
        case .text:
            return branch(matching: spellings, "compopt +o default 2>/dev/null; return")
        case .choice(_, let choices):
            return branch(matching: spellings, "_ipa_audit_offer \(choices.asWordList.singleQuoted); return")
        }
    }

    /// Sets the options and the words that the command takes.
    private static func branch(describing command: Command) -> String {
        let options = command.options.map(\.flag).asWordList
        let words = command.operandChoices.asWordList
        return branch(matching: [command.name], "options=\(options.singleQuoted) words=\(words.singleQuoted)")
    }

    /// One line of a `case` statement.
    private static func branch(matching words: [String], _ body: String) -> String {
        "\(branchIndent)\(words.asAlternatives)) \(body) ;;"
    }
}
