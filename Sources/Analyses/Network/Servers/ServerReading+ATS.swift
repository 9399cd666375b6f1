import Plist
import Support
import TransportPolicy

/// Evaluates a server against the requirements of ATS.
extension ServerReading {
    package var meetsDefaultATS: Bool { unmetDemands.isEmpty }

    package var unmetDemands: [UnmetDemand] {
        guard let newest = offers.map(\.version).max() else { return [.https] }
        var unmet: [UnmetDemand] = []
        if newest < .tls12 { unmet.append(.version(newest: newest)) }
        if !offers.contains(where: { offer in offer.kind == .standard && offer.version >= min(newest, .tls12) }) {
            unmet.append(.forwardSecretSuite)
        }
        return unmet + certificateFaults.map(UnmetDemand.certificate)
    }

    /// The strictest effective policy under which an app can reach the server. Nil if no exception is known to work.
    package var narrowestPolicy: EffectivePolicy? {
        var effectivePolicy = EffectivePolicy.standard
        guard let best = bestOffer, certificateFaults.isEmpty else {
            effectivePolicy.cleartext = true
            return http == .served ? effectivePolicy : nil
        }
        effectivePolicy.minimumTLS = min(best.version, .tls12)
        effectivePolicy.forwardSecrecy = best.kind == .standard
        return effectivePolicy
    }

    /// The narrowest exception as plist keys and values, for display.
    var narrowestException: String {
        guard let effectivePolicy = narrowestPolicy else {
            return http == .timedOut
                ? "no TLS exception would help, and plain HTTP timed out" : "no exception would help; fix the server"
        }
        let keys = effectivePolicy.plistEntries.map { entry in
            let value = entry.value.string ?? String(entry.value == .boolean(true))
            return "\(entry.key) \(value)"
        }
        return keys.isEmpty ? "none needed" : keys.joined(separator: ", ")
    }

    /// The offers that a client with this effective policy can accept.
    func offers(acceptedBy effectivePolicy: EffectivePolicy) -> [Offer] {
        let isUnderATS = effectivePolicy.minimumTLS != nil
        return offers.filter { offer in
            guard offer.version >= effectivePolicy.tlsFloor else { return false }
            return !isUnderATS || offer.kind == .standard || (offer.kind == .rsa && !effectivePolicy.forwardSecrecy)
        }
    }

    /// Whether the chain satisfies a host's pins: one match in the leaf lists and one in the CA lists, where they exist.
    func matches(_ pins: [PinnedDomain]) -> Bool {
        pins.flatMap(\.lists).grouped(by: \.isLeaf).allSatisfy { lists in
            let served = lists.first.isLeaf ? chain.prefix(1) : chain.dropFirst()
            let digests = lists.members.flatMap(\.digests)
            return served.contains { certificate in digests.contains(certificate.pin) }
        }
    }

    /// The offer that needs the smallest exception: first by version, then with forward secrecy.
    private var bestOffer: Offer? {
        let usable = offers.filter(\.kind.isOfferedByATS)
        guard let newest = usable.map(\.version).max() else { return nil }
        let best = usable.filter { offer in offer.version >= min(newest, .tls12) }
        return best.first { offer in offer.kind == .standard } ?? best.first
    }
}
