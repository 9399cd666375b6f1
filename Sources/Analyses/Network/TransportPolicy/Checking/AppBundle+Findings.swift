import Bundles
import RuleEngine
import Support

extension AppBundle {
    /// Runs each check under each policy of the bundle, and keeps one finding for each rule and subject.
    package func findings<Context>(of checks: [Check<Context>], context: (Policy) -> Context) -> [Finding] {
        let variants = policy.variants
        let contexts = variants.map(context)
        var findings: [Finding] = []
        for check in checks where check.rule.canRun(on: self) {
            var seen: [VariantObservation] = []
            for index in contexts.indices {
                for observation in check.observe(contexts[index]) {
                    seen.append(VariantObservation(variant: index, observation: observation))
                }
            }
            guard !seen.isEmpty else { continue }
            for group in seen.grouped(by: \.observation.subject) {
                findings.append(merge(group, of: check.rule, variants: variants))
            }
        }
        return findings
    }

    private func merge(_ group: Group<String?, VariantObservation>, of rule: Rule, variants: [Policy]) -> Finding {
        let surest = group.members.max(by: \.observation.confidence) ?? group.first
        var observation = surest.observation
        observation.includesSubdomains = group.members.contains(where: \.observation.includesSubdomains)
        observation.topics = Set(group.members.flatMap(\.observation.topics))

        let plainReadings = variants.indices.filter { index in variants[index].override == variants[0].override }
        if !Set(group.members.map(\.variant)).isSuperset(of: plainReadings) {
            observation.confidence = min(observation.confidence, .medium)
            if let override = variants[surest.variant].override {
                observation.message.append("This is the case on devices where \(name: override) applies.")
            } else {
                observation.message.append("A key appears twice, and this is the case if iOS uses the less safe copy.")
            }
        }

        guard group.members.count > 1 else { return Finding(observation, of: rule, in: self) }
        let others = group.members.map(\.observation.location).filter { place in place != observation.location }
        return Finding(observation, of: rule, in: self, related: others.uniqued())
    }
}

/// What a check saw under one of a bundle's policies.
private struct VariantObservation {
    /// An index of `BundlePolicy.variants`.
    let variant: Int
    let observation: Observation
}
