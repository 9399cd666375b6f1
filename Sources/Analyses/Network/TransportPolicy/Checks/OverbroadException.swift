import Hosts
import RuleEngine

func checkOverbroadException(_ context: PolicyContext) -> [Observation] {
    context.entries.compactMap { entry in
        guard entry.isOverbroad, entry.effectivePolicy.cleartext else { return nil }
        let breadth =
            if entry.pattern.domain == nil {
                "The range spans many owners' networks."
            } else {
                "Anyone can get a name there, so it covers strangers' servers."
            }
        return Observation(
            entry: entry, setting: entry.insecureHTTP, aspect: .cleartext,
            message: "Plain HTTP is allowed to \(entry.reach), on \(context.span(of: entry)). \(breadth)")
    }
}
