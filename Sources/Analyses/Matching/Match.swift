import Bundles
import CallSites
import LoadedCode
import RuleEngine
import Support
import Symbols

/// Something in a bundle that a clause matches, or may match.
package struct Match: Sendable {
    private static let maxFilesNamed = 3

    /// Yes or unknown.
    package internal(set) var truth: Truth
    /// Nil unless it is in a function.
    package let call: CallMatch?
    package let evidence: Evidence
    package let location: Location
    let clause: Clause
    /// The name of the API, the key or the SDK.
    let api: String
    /// The SDK that it lies in, if the clause tells those from the app's own code.
    private(set) var sdk: String?

    package var file: String { location.file }
    package var topics: Set<Topic> { clause.topics }
    package var isLead: Bool { clause.isLead }
    package var isConditional: Bool { call?.isConditional ?? false }

    package var confidence: Confidence {
        downgrades.reduce(clause.confidence) { confidence, downgrade in
            min(confidence, Confidence(rawValue: downgrade.rawValue) ?? .low)
        }
    }

    /// Whether it is reported, and not only a reason to review a test.
    package var isFinding: Bool {
        clause.reportsUndecided || (truth == .yes && !isLead && !isExcusedInSDK && !isOnlyAnOption)
    }

    /// Whether it is a fault only for some purposes, and an SDK's purposes are known.
    var isExcusedInSDK: Bool { sdk != nil && clause.code == .own }

    /// What an SDK does only on request is the choice of the app that makes the request.
    var isOnlyAnOption: Bool { downgrades.contains(.lead) || (sdk != nil && downgrades.contains(.low)) }

    private var isUnused: Bool { clause.code != nil && call?.calls.isUnused == true }

    private var downgrades: [Clause.Downgrade] {
        var downgrades: [Clause.Downgrade] = []
        if isConditional, let downgrade = clause.ifConditional { downgrades.append(downgrade) }
        if call?.hasAlternative == true, let downgrade = clause.ifAlternative { downgrades.append(downgrade) }
        if isUnused { downgrades.append(.low) }
        return downgrades
    }

    /// By default, a call's subject is its SDK or its function, and all other matches of a bundle make one finding.
    var subject: String? {
        if let subject = clause.subject { return subject.isNone ? nil : fill(subject, files: [file]).text }
        return clause.target.isCall && !clause.reportsUndecided ? sdk ?? location.subject : nil
    }

    /// Nil if the clause has no message.
    package func message(files: [String]) -> Message? {
        clause.message.map { template in fill(template, files: files) }
    }

    /// What a finding adds to the clause's message.
    var remark: Message? { isUnused ? "No code in the app seems to call this method." : nil }

    mutating func attribute(by ownership: Ownership) {
        sdk = ownership.sdk(at: location)
        // A string that only a table leads to has no function, and so may be any SDK's.
        let hasSDKs = ownership.spans[file]?.isEmpty == false
        if sdk == nil, hasSDKs, let call, call.calls.api == .string, call.calls.functionStart == call.invocation.site {
            truth = min(truth, .unknown)
        }
    }

    private func fill(_ template: Template, files: [String]) -> Message {
        template.filled { placeholder, isFirst in
            switch placeholder {
            case "function": location.actor(startingSentence: isFirst)
            case "caller": "\(name: caller ?? "another function")"
            case "api": "\(name: api)"
            case "files": "\(files.uniqued().map(\.lastPathComponent).listed(limit: Self.maxFilesNamed))"
            default: "\(describe(argument: placeholder))"
            }
        }
    }

    private var caller: String? {
        guard let call, case .calls(let pattern) = clause.target else { return nil }
        return pattern.caller(of: call)
    }

    /// The values that pass the clause's test, as people call them.
    private func describe(argument name: String) -> String {
        guard let call, case .calls(let pattern) = clause.target, let index = call.calls.api.signature.index(of: name)
        else { return "an unknown value" }
        let texts = pattern.passingValues(of: index, in: call).map { value in
            switch value {
            case .number(_, _, let label?): label
            case .unknown: "an unknown value"
            case .dictionary(let entries, _): entries.last?.values.text ?? value.text
            default: value.text
            }
        }
        return texts.uniqued().listed(conjunction: "or")
    }
}

extension Match {
    init(api: String, shownAs text: String? = nil, at location: Location, of clause: Clause, truth: Truth) {
        self.init(
            truth: truth, call: nil, evidence: .symbol(text ?? api, at: location), location: location, clause: clause,
            api: api)
    }

    init(_ name: CodeName, in file: String, of clause: Clause, truth: Truth) {
        self.init(api: name.bytes.readableName, shownAs: name.shown, at: .file(file), of: clause, truth: truth)
    }

    init(_ call: CallMatch, matching pattern: CallPattern, in file: String, of clause: Clause) {
        let location = call.location(in: file)
        let evidence = Evidence.symbol(pattern.text(of: call), at: location)
        let isDoubtful = call.truth == .yes && call.isConditional && clause.ifConditional != nil
        self.init(
            truth: call.truth, call: call, evidence: isDoubtful ? evidence.behindCondition : evidence,
            location: location, clause: clause, api: call.calls.shownName)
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
