import Bundles
import CallSites
import RuleEngine
import Support

extension [Match] {
    private static let maxSentences = 4

    /// One for each subject. `title` is the message of a clause that has none.
    func observations(title: String) -> [Observation] {
        filter(\.isFinding).grouped(by: \.subject).map { group in
            let surest = group.members.max(by: \.confidence) ?? group.first
            // A sure match must not lend its confidence to a doubtful one.
            let asSure = group.members.filter { match in match.confidence == surest.confidence }
            let files = group.members.map(\.file)
            let distinct = asSure.uniqued { match in "\(match.clause.line) \(match.evidence.text)" }
            let sentences = distinct.map { match in match.message(files: files) ?? "\(title)." }.uniqued(by: \.text)
            var message: Message = sentences[0]
            for sentence in sentences.prefix(Self.maxSentences).dropFirst() { message.append(sentence) }
            if let remark = surest.remark { message.append(remark) }

            let isAboutKey = surest.location.key != nil
            var observation = Observation(
                subject: group.key, location: group.key == nil && !isAboutKey ? .file(surest.file) : surest.location,
                message: message, confidence: surest.confidence)
            // Reports show the lines of a key by themselves.
            observation.addEvidence(
                ([surest] + group.members).filter { match in match.location.key == nil }.map(\.evidence))
            if surest.clause.reportsUndecided { observation.askToReadEvidence() }
            observation.topics = Set(asSure.flatMap(\.topics))
            return observation
        }
    }

    /// One for each match that is no finding, and whose function has none either.
    func hints(of rule: Rule) -> [Hint] {
        func place(of match: Match) -> Location {
            .function(nil, address: match.call?.calls.functionStart ?? 0, file: match.file)
        }
        let reported = Dictionary(grouping: filter(\.isFinding), by: place)
        return filter { match in
            let findings = match.call == nil ? [] : reported[place(of: match), default: []]
            return !match.isFinding && !findings.contains { finding in match.topics.isSubset(of: finding.topics) }
        }.map { match in match.hint(of: rule) }
    }
}

extension Observation {
    private static let maxFunctionsToRead = 3

    /// Names the functions of its evidence at the end of its message.
    package mutating func askToReadEvidence() {
        let functions = evidence.compactMap(\.location?.functionName).uniqued()
        if !functions.isEmpty { message.append("Read \(functions.listed(limit: Self.maxFunctionsToRead)).") }
    }
}

extension Match {
    /// For a rule, it says why the match is no finding. For a test of the checklist, it says what was found.
    func hint(of rule: Rule, isOfTest: Bool = false) -> Hint {
        let lead =
            if isLead || isOfTest, let message = message(files: [file]) {
                message.text
            } else if truth == .yes {
                isExcusedInSDK ? rule.title : "Calls whose safety depends on an option"
            } else {
                call == nil ? "APIs whose calls were not found" : "Calls whose arguments are not known"
            }
        return Hint(rule: rule.id, topics: topics, lead, name: name, at: location)
    }

    private var name: String {
        switch clause.target {
        case .info, .entitlement, .sdks: api
        case .files: file.lastPathComponent
        case .calls where call != nil: location.subject
        // A Swift symbol is mangled.
        case .calls, .names: "\(evidence.text.hasPrefix("_$") ? api : evidence.text) in \(location.subject)"
        case .indicators: "\(evidence.text) in \(location.subject)"
        }
    }
}
