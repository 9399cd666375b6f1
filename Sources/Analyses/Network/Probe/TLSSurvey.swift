import Cryptography
import Hosts
import Networking
import Servers
import TransportPolicy

/// Finds the versions and the kinds of suite that a server accepts, and reads its certificates.
struct TLSSurvey: Sendable {
    /// A handshake that the server accepted.
    private struct Acceptance {
        let offer: ServerReading.Offer
        let handshake: TLSHandshake
    }

    let dialer: Dialer
    let client: TLSClient

    func read(_ host: Host, port: Int) throws(ProbeFailure) -> ServerReading {
        var line = try dialer.dial(host, port: port)
        var accepted: [Acceptance] = []
        for version in TLSVersion.allCases.reversed() {
            accepted += try ProbeFailure.wrapping { () throws(NetworkError) in
                try acceptances(of: version, by: host, on: &line)
            }
        }

        // A server may have several certificates. Use the one from the best handshake, which is what an app would get.
        let newestStandard = accepted.first { acceptance in acceptance.offer.kind == .standard }
        guard let best = newestStandard ?? accepted.first else { throw .noHandshake }

        var reading = ServerReading(host: host, port: port)
        reading.offers = accepted.map(\.offer)
        reading.chain = try Self.chain(of: best.handshake)
        reading.trustFailure = best.handshake.trustFailure
        reading.hasSystemRoot = client.trustsSystemRoots && reading.trustFailure == nil
        if best.offer.kind == .standard, best.offer.version == .tls12 {
            reading.niapShortfall = try ProbeFailure.wrapping { () throws(NetworkError) in
                try niapShortfall(of: host, after: best.handshake, on: &line)
            }
        }
        return reading
    }

    /// For a server whose newest version is TLS 1.2. TLS 1.3 always has what NIAP's package asks of a suite.
    private func niapShortfall(
        of host: Host, after best: TLSHandshake, on line: inout Dialer.Line
    ) throws(NetworkError) -> String? {
        var handshake: TLSHandshake? = best
        if !Suites.niap.contains(best.suite) {
            handshake = try line.withConnection { connection throws(NetworkError) in
                let suites = SuiteSelection(including: Suites.niap, excluding: [])
                return try client.handshake(with: host, over: connection, version: .tls12, suites: suites)
            }
        }
        guard let handshake else { return "it has neither TLS 1.3 nor an ECDHE suite with AES-GCM" }
        return handshake.lacksExtendedMasterSecret ? "it has neither TLS 1.3 nor the extended master secret" : nil
    }

    /// Repeatedly offers the kinds of suite that the server has not chosen yet, until it rejects the handshake.
    private func acceptances(
        of version: TLSVersion, by host: Host, on line: inout Dialer.Line
    ) throws(NetworkError) -> [Acceptance] {
        var accepted: [Acceptance] = []
        var untried = Suites.kinds(in: version)
        while !untried.isEmpty {
            let suites = Suites.selection(of: untried)
            let handshake = try line.withConnection { connection throws(NetworkError) in
                try client.handshake(with: host, over: connection, version: TLSClient.Version(version), suites: suites)
            }
            guard let handshake else { break }

            let kind = Suites.kind(chosenIn: handshake, version: version)
            guard let index = untried.firstIndex(of: kind) else { break }
            untried.remove(at: index)

            let offer = ServerReading.Offer(version: version, kind: kind, suite: handshake.suite)
            accepted.append(Acceptance(offer: offer, handshake: handshake))
        }
        return accepted
    }

    private static func chain(of handshake: TLSHandshake) throws(ProbeFailure) -> [ServerReading.Certificate] {
        let certificates = try ProbeFailure.wrapping(handshake.chain)
        let endsInTrustedIssuer = handshake.trustFailure == nil && certificates.count > 1

        return certificates.enumerated().map { index, certificate in
            let isTrustAnchor = endsInTrustedIssuer && index == certificates.count - 1
            // A root certificate's own signature plays no part in trust evaluation.
            let isRoot = isTrustAnchor || certificate.isSelfSignedAuthority
            var facts = ServerReading.Certificate(
                subject: certificate.subject,
                keyType: certificate.keyType,
                keyBits: certificate.keyBits,
                signatureHash: isRoot ? nil : certificate.signatureHash,
                pin: certificate.pin)
            facts.notBefore = certificate.notBefore
            facts.notAfter = certificate.notAfter
            facts.serverUsage = certificate.serverUsage
            return facts
        }
    }
}

extension TLSClient.Version {
    fileprivate init(_ version: TLSVersion) {
        switch version {
        case .tls10: self = .tls10
        case .tls11: self = .tls11
        case .tls12: self = .tls12
        case .tls13: self = .tls13
        }
    }
}
