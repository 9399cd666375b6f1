import Hosts
import Support
import TransportPolicy

extension ProbeRecord {
    /// An element of an input's `servers`.
    func json(appAllows effectivePolicy: EffectivePolicy) -> JSON {
        JSON([
            "host": host.name,
            "port": port,
            "status": status,
            "reason": reason,
            "appAllows": effectivePolicy,
            "accepts": reading?.offers,
            "chain": reading?.chain,
            "trustFailure": reading?.trustFailure,
            "http": reading?.http?.rawValue,
            "unmetDemands": reading?.unmetDemands.map(\.description),
            "narrowestException": reading?.narrowestPolicy.orNull,
        ])
    }

    private var status: String {
        switch outcome {
        case .outOfScope: "out-of-scope"
        case .skipped: "skipped"
        case .failed: "failed"
        case .read: "probed"
        }
    }

    private var reason: String? {
        switch outcome {
        case .skipped(let reason), .failed(let reason): reason
        case .outOfScope, .read: nil
        }
    }
}

extension ServerReading.Offer: JSONRepresentable {
    package var json: JSON {
        JSON([
            "version": version.rawValue,
            "suite": suite,
            "forwardSecrecy": kind.isForwardSecret,
            "offeredByATS": kind.isOfferedByATS,
        ])
    }
}

extension ServerReading.Certificate: JSONRepresentable {
    package var json: JSON {
        JSON([
            "subject": subject,
            "keyType": keyType,
            "keyBits": keyBits,
            "signatureHash": signatureHash.orNull,
            "pin": pin,
        ])
    }
}
