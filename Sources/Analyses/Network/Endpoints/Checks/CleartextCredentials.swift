import Bundles
import Captures
import Hosts
import RuleEngine
import Strings
import Support
import TransportPolicy

func checkCleartextCredentials(_ context: EndpointContext) -> [Observation] {
    context.evidence.hosts.compactMap { named in
        guard !named.host.isLoopback else { return nil }
        let leaks = named.references.compactMap { reference in Leak(reference, in: context) }
        guard let surest = leaks.max(by: \.confidence) else { return nil }

        let fields = leaks.flatMap(\.reference.credentialFields).map(\.label).uniqued()
        let place = Location.file(surest.reference.file)
        let urls = leaks.map(\.reference.evidenceItem).uniqued()
        return Observation(
            subject: named.host.name,
            location: place,
            message: "The app sent credentials to \(name: named.host) without encryption: \(fields.listed()).",
            confidence: surest.confidence,
            evidence: urls + fields.map { field in .symbol(field, at: place) })
    }
}

/// A captured request that carried credentials in the clear, and that ATS did not stop.
private struct Leak {
    let reference: HostReference
    let confidence: Confidence

    init?(_ reference: HostReference, in context: EndpointContext) {
        guard reference.isCleartext, !reference.credentialFields.isEmpty else { return nil }
        self.reference = reference
        if let open = OpenURL(reference, in: context) {
            confidence = open.confidence
        } else if context.decide(reference.host).effectivePolicy.cleartext {
            // A built-in exception allows the request. That is acceptable for a plain URL, but not for credentials.
            confidence = .high
        } else {
            return nil
        }
    }
}
