import Bundles
import RuleEngine
import Support

extension [Match] {
    private static let maxSentences = 3

    /// One for each subject. `title` is the message of a clause that has none.
    func observations(title: String) -> [Observation] {
        filter(\.isFinding).grouped(by: \.subject).map { group in
            let surest = group.members.max(by: \.confidence) ?? group.first
            // A sure match must not lend its confidence to a doubtful one.
            let asSure = group.members.filter { match in match.confidence == surest.confidence }
            let files = group.members.map(\.file)
            let sentences = asSure.uniqued(by: \.evidence.text).prefix(Self.maxSentences).map { match in
                match.message(files: files) ?? "\(title)."
            }
            var message: Message = sentences[0]
            for sentence in sentences.uniqued(by: \.text).dropFirst() { message.append(sentence) }

            var observation = Observation(
                subject: group.key, location: group.key == nil ? .file(surest.file) : surest.location, message: message,
                confidence: surest.confidence)
            observation.addEvidence(([surest] + group.members).map(\.evidence))
            if surest.clause.reportsUndecided { observation.askToReadEvidence() }
            observation.topics = Set(asSure.flatMap(\.topics))
            return observation
        }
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
    /// Nil for a finding.
    package func hint(of rule: Rule) -> Hint? {
        guard !isFinding else { return nil }
        let ownLead = isLead ? message(files: [file])?.text : nil
        let lead = ownLead ?? (call == nil ? "APIs whose calls were not found" : "Calls whose arguments are not known")
        let name = call == nil ? "\(evidence.text) in \(location.subject)" : location.subject
        return Hint(rule: rule.id, topics: topics, lead, name: name, at: location)
    }
}
