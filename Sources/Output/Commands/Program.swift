import CheckedBytes
import Files
import Gate
import Reports
import Support

/// The whole of `ipa-audit`, from its arguments to its exit status.
package enum Program {
    /// Bad usage, config or baseline, or a report that could not be written. Every other status is a `Verdict`.
    private static let usageStatus: Int32 = 2

    /// Takes the arguments after the program's name, and returns the exit status.
    package static func run(arguments: [Bytes]) -> Int32 {
        Termination.watch(failureStatus: Verdict.incomplete.rawValue)
        do {
            try reserveStandardDescriptors()
            let invocation = try Invocation(arguments)
            return try run(invocation).rawValue
        } catch {
            Console.say(error.description)
            return usageStatus
        }
    }

    private static func reserveStandardDescriptors() throws(InputError) {
        do {
            try StandardDescriptors.reserveClosedOnes()
        } catch {
            throw InputError("cannot reopen a closed standard descriptor: \(error)", file: Path.nullDevice.name)
        }
    }

    private static func run(_ invocation: Invocation) throws(InputError) -> Verdict {
        if invocation.has(.help) {
            let topic = invocation.namesCommand ? invocation.command : nil
            try Answer.print(invocation) { style in Help.text(for: topic, style: style) }
            return .pass
        }
        if invocation.has(.version) {
            try Answer.print(invocation) { _ in "\(Tool.name) \(Tool.version)\n" }
            return .pass
        }

        switch invocation.command {
        case .scan:
            return try ScanCommand.run(invocation)
        case .probe:
            return try ProbeCommand.run(invocation)
        case .explain:
            return try ExplainCommand.run(invocation)
        case .suggest:
            return try SuggestCommand.run(invocation)
        case .calls:
            return try CallsCommand.run(invocation)
        case .rules:
            try RulesCommand.run(invocation)
            return .pass
        case .completions:
            try CompletionsCommand.run(invocation)
            return .pass
        case .manual:
            try Answer.print(invocation) { _ in ManPage.text }
            return .pass
        }
    }
}
