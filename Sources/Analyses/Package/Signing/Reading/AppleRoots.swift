import CheckedBytes
import CodeSigning
import Cryptography
import Support

/// Apple's root certificate authorities. Chains are verified without checking dates, since an app outlives its
/// certificate.
enum AppleRoots {
    /// The public key of "Apple Root CA", which many profiles leave out of their chain.
    private static let publicKey = """
        MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEA5JGpCR+R2x5HUOsF7V55hC3rNqJXTFXsixmJ3vlLbPUHqyIwAugYPvhQCdN/QaiY\
        +dHKZpwkaxHQo7vkGyrDH5WeegykR4tb1BY3M8vED03OFGnRyRly9V0O1X9fm/IlA7pVj01dDfFkNSMVSxVZHbOU9/acns9QusFYUGePCLQg\
        98usLCBvcLY/ATCMt0PPD5098ytJKBrI/s61uQ7ZXhzWyz21Oq30Dw4AkguxIRYudNU8DdtiFqujcZJHU1XBry9Bs/j743DN5qNMRX4fTGtQ\
        lkGJxHRiCxCDQYczioGxMFjsWgQyjGizjx3eZXP/Z15lvEnYdp8zFGWhd5TJLQIDAQAB
        """
    /// The SHA-256 fingerprints of Apple Root CA G2 and G3.
    private static let fingerprints: Set = [
        "c2b9b042dd57830e7d117dac55ac8ae19407d38e41d88f3215bc3a890444a050",
        "63343abfb89a6a03ebb57e9b3f5fa7be7c4f5c756f3017b3a8c488c3653e9179",
    ]
    private static let maxChainLength = 4

    /// Whether the other certificates lead from the leaf to one of the roots.
    static func anchor(_ leaf: SigningCertificate, through others: [SigningCertificate]) -> Bool {
        var certificate = leaf
        for _ in 0..<maxChainLength {
            guard let issuer = others.first(where: certificate.namesAsIssuer), issuer !== certificate,
                certificate.isIssued(by: issuer)
            else { break }
            certificate = issuer
        }
        return fingerprints.contains(SHA256.digest(of: certificate.der).hexadecimal)
            || certificate.isSigned(byKey: Bytes(Base64.decode(publicKey) ?? []))
    }
}
