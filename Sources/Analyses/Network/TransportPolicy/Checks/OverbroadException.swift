import Hosts
import RuleEngine

func checkOverbroadException(_ context: PolicyContext) -> [Observation] {
    context.entries.compactMap { entry in
        guard entry.isOverbroad, entry.effectivePolicy.cleartext else { return nil }
        let breadth =
            if entry.pattern.domain == nil {
                "The range includes networks of many different owners."
            } else {
                "Anyone can register a name there, so the exception covers servers that the team does not control."
            }
        return Observation(
            entry: entry, setting: entry.insecureHTTP, aspect: .cleartext,
            message: "A domain exception allows plain HTTP to \(entry.reach), on \(context.span(of: entry)). \(breadth)"
        )
    }
}
