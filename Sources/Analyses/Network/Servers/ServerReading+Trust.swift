import Cryptography

/// Apple's trust policy for TLS servers, which no ATS key can relax.
extension ServerReading {
    /// The ways in which the certificate chain violates the trust policy.
    var certificateFaults: [CertificateFault] {
        guard let leaf = chain.first else { return [] }
        var faults: [CertificateFault] = []
        if leaf.hasWeakKey { faults.append(.leafKey(leaf)) }
        if let issuer = chain.dropFirst().first(where: \.hasWeakKey) { faults.append(.issuerKey(issuer)) }
        if let hash = chain.first(where: \.hasWeakHash)?.signatureHash { faults.append(.signatureHash(hash)) }
        faults += lifetimeFaults(of: leaf)
        faults += usageFaults(of: leaf)
        if let trustFailure { faults.append(.trust(failure: trustFailure)) }
        return faults
    }

    private func lifetimeFaults(of leaf: Certificate) -> [CertificateFault] {
        let limits = hasSystemRoot ? LifetimeLimit.underSystemRoot : [.underAnyRoot]
        guard let limit = limits.first(where: { limit in limit.isExceeded(by: leaf) }) else { return [] }
        let days = (leaf.lifetime + LifetimeLimit.day - 1) / LifetimeLimit.day
        let failsUnderAnyRoot = LifetimeLimit.underAnyRoot.isExceeded(by: leaf)
        return [.lifetime(days: days, limit: limit.days, onlyUnderSystemRoot: !failsUnderAnyRoot)]
    }

    private func usageFaults(of leaf: Certificate) -> [CertificateFault] {
        if leaf.serverUsage == .excluded { return [.leafUsage(onlyUnderSystemRoot: false)] }
        guard hasSystemRoot else { return [] }
        if leaf.serverUsage != .stated { return [.leafUsage(onlyUnderSystemRoot: true)] }

        let intermediates = chain.dropFirst().dropLast()
        return intermediates.filter { issuer in issuer.serverUsage == .excluded }.map(CertificateFault.issuerUsage)
    }
}

/// The maximum lifetime of a leaf certificate whose validity starts on or after a given date.
private struct LifetimeLimit {
    static let hour = 60 * 60
    static let day = 24 * hour

    private static let firstOfMarch2018 = 1_519_862_400
    private static let firstOfJuly2019 = 1_561_939_200
    private static let firstOfSeptember2020 = 1_598_918_400

    static let underAnyRoot = LifetimeLimit(since: firstOfJuly2019, days: 825, grace: hour)
    /// The strictest comes first.
    static let underSystemRoot = [
        LifetimeLimit(since: firstOfSeptember2020, days: 398, grace: 0),
        LifetimeLimit(since: firstOfMarch2018, days: 825, grace: hour),
    ]

    /// In Unix time.
    let since: Int
    let days: Int
    /// In seconds.
    let grace: Int

    func isExceeded(by leaf: ServerReading.Certificate) -> Bool {
        leaf.notBefore >= since && leaf.lifetime > days * Self.day + grace
    }
}

extension ServerReading.Certificate {
    private static let minECKeyLength = 256
    private static let minRSAKeyLength = 2048
    private static let weakHashes: Set<String?> = ["MD2", "MD4", "MD5", "SHA1", "SHA224"]

    /// The minimum size in bits for this key type. Nil for a key type that Apple rejects at any size.
    var minKeyLength: Int? {
        if keyType == "EC" { return Self.minECKeyLength }
        return keyType.hasPrefix("RSA") ? Self.minRSAKeyLength : nil
    }

    /// In seconds.
    fileprivate var lifetime: Int { notAfter - notBefore }

    fileprivate var hasWeakKey: Bool {
        guard let minKeyLength else { return true }
        // Apple rounds key sizes up to whole bytes, so a 2,047-bit key passes.
        return keyBits <= minKeyLength - UInt8.bitWidth
    }

    fileprivate var hasWeakHash: Bool { Self.weakHashes.contains(signatureHash) }
}
