import Bundles
import CallSites
import CheckedBytes
import LoadedCode
import RuleEngine
import Support
import Symbols

/// A call, an import or a selector that a clause matches, or may match.
package struct Match: Sendable {
    private static let maxFilesNamed = 3

    /// Yes or unknown.
    package internal(set) var truth: Truth
    package let file: String
    /// Nil where only a name was seen.
    package let call: CallMatch?
    package let evidence: Evidence
    let clause: Clause
    private let api: String

    package var topics: Set<Topic> { clause.topics }
    package var isLead: Bool { clause.isLead }
    package var isConditional: Bool { call?.isConditional ?? false }
    package var confidence: Confidence { (isConditional ? clause.conditionalConfidence : nil) ?? clause.confidence }
    package var location: Location { evidence.location ?? .file(file) }

    /// Whether it is reported, and not only a reason to review a test.
    package var isFinding: Bool { clause.reportsUndecided || (truth == .yes && !isLead) }

    /// By default, a call's subject is its function, and all other matches of a bundle make one finding.
    var subject: String? {
        if let subject = clause.subject { return fill(subject, files: [file]).text }
        return clause.target.isCall && !clause.reportsUndecided ? location.subject : nil
    }

    /// Nil if the clause has no message.
    package func message(files: [String]) -> Message? {
        clause.message.map { template in fill(template, files: files) }
    }

    private func fill(_ template: Template, files: [String]) -> Message {
        template.filled { placeholder, isFirst in
            switch placeholder {
            case "function": location.actor(startingSentence: isFirst)
            case "api": "\(name: api)"
            case "files": "\(files.uniqued().map(\.lastPathComponent).listed(limit: Self.maxFilesNamed))"
            default: "\(describe(argument: placeholder))"
            }
        }
    }

    /// The values that pass the clause's test, as people call them.
    private func describe(argument name: String) -> String {
        guard let call, case .calls(let pattern) = clause.target, let index = call.calls.api.signature.index(of: name)
        else { return "an unknown value" }
        let texts = pattern.passingValues(of: index, in: call).map { value in
            switch value {
            case .number(_, _, let label?): label
            case .unknown: "an unknown value"
            default: value.text
            }
        }
        return texts.uniqued().listed(conjunction: "or")
    }
}

extension Match {
    init(api: String, shownAs text: String, in file: String, of clause: Clause, truth: Truth) {
        self.init(
            truth: truth, file: file, call: nil, evidence: .symbol(text, at: .file(file)), clause: clause, api: api)
    }

    init(_ name: CodeName, in file: String, of clause: Clause, truth: Truth) {
        self.init(api: name.bytes.readableName, shownAs: name.shown, in: file, of: clause, truth: truth)
    }

    init(_ call: CallMatch, matching pattern: CallPattern, in file: String, of clause: Clause) {
        let evidence = Evidence.symbol(pattern.text(of: call), at: call.location(in: file))
        let isDoubtful = call.truth == .yes && call.isConditional && clause.conditionalConfidence != nil
        self.init(
            truth: call.truth, file: file, call: call, evidence: isDoubtful ? evidence.behindCondition : evidence,
            clause: clause, api: call.calls.shownName)
    }
}

extension CallMatch {
    package func location(in file: String) -> Location {
        .function(calls.function, address: invocation.address, file: file)
    }
}

extension Location {
    /// The function's name. The executable's name stands in for it, so that a fingerprint outlives a rebuild.
    package var subject: String { functionName ?? file.lastPathComponent }

    /// "-[Client load]", or "A function of Shop".
    package func actor(startingSentence: Bool = true) -> Message {
        Message(function: self, startingSentence: startingSentence)
    }
}
