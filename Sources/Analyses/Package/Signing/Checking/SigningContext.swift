import Bundles
import Redaction
import RuleEngine
import Support

/// The input to the signing checks.
struct SigningContext {
    let bundle: AppBundle
    let signing: BundleSigning
    let today: Day

    /// An observation about the bundle's own executable.
    func observation(subject: String? = nil, _ message: Message, evidence: [String] = []) -> Observation {
        let place = Location.file(signing.executable)
        return Observation(
            subject: subject, location: place, message: message,
            evidence: evidence.map { text in .symbol(text, at: place) })
    }
}

extension [BundleSigning.Fault] {
    /// One observation for all the faults, since a signing fault often repeats in every framework.
    func observations(_ summary: Message) -> [Observation] {
        guard let first else { return [] }
        var message = summary
        message.append(detail: "In \(name: first.name), \(first.phrase).")
        let others = Set(map(\.file)).count - 1
        if others > 0 { message.append(detail: "It also affects \(others.counting("more file")).") }
        let evidence = map(\.evidence)
        return [Observation(location: .file(first.file), message: message, evidence: evidence)]
    }
}

/// A signing finding is wider than the baseline's if it has evidence that the baseline lacks, so that accepting one
/// file does not accept others. The evidence is compared as text, so rewording it would fail users' gates.
struct EarlierSigning: EarlierState, Comparison {
    func comparison(with bundle: AppBundle, expiredSuppressions: [ExpiredSuppression]) -> any Comparison { self }

    func isWider(_ finding: Finding, than earlier: StoredFinding) -> Bool {
        SigningAnalysis.rules.contains { rule in rule === finding.rule }
            && !Set(earlier.evidence).isSuperset(of: finding.evidence.map(\.text.masked))
    }

    func wasAllowed(_ finding: Finding) -> Bool { false }
}
