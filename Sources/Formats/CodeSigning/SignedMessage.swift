import CheckedBytes
import Cryptography
import Support

/// A CMS message with one signer: the signature of code, or a provisioning profile.
package struct SignedMessage {
    /// The content of each OID that is looked for.
    private enum Identifier {
        static let messageDigest: [UInt8] = [0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01, 0x09, 0x04]
        static let digests: [[UInt8]: Digest.Algorithm] = [
            [0x2B, 0x0E, 0x03, 0x02, 0x1A]: .sha1,
            [0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02, 0x01]: .sha256,
            [0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02, 0x02]: .sha384,
            [0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02, 0x03]: .sha512,
        ]
    }

    /// A chain has three or four, and each costs a parse and several checks.
    private static let maxCertificates = 8

    /// Nil for a detached signature.
    package let content: Bytes?
    package let certificates: [SigningCertificate]
    /// The signed attributes as they are stored. Empty if there are none.
    package let attributes: Bytes

    private let algorithm: Digest.Algorithm
    private let signature: Bytes
    /// The serial number of the signer's certificate, including its tag and length.
    private let serialNumber: Bytes
    private let signedDigest: Bytes?

    package init(_ bytes: Bytes) throws(InputError) {
        let wrapped = try ASN1(bytes).children(atLeast: 2)[1].children(atLeast: 1)[0]
        // The version, the algorithms, the content, optional certificates and revocations, and the signers.
        let fields = try wrapped.children(atLeast: 4)
        content = try fields[2].children().dropFirst().first?.children(atLeast: 1)[0].octets()

        let stored = try fields.first { field in field.tag == ASN1.Tag.field0 }?.children() ?? []
        guard stored.count <= Self.maxCertificates else { throw InputError("it has too many certificates") }
        certificates = stored.compactMap { element in SigningCertificate(der: element.whole) }

        // The version, the signer's name, the digest, optional signed attributes, the algorithm and the signature.
        let signer = try fields[fields.count - 1].children(atLeast: 1)[0].children(atLeast: 5)
        guard let algorithm = Identifier.digests[Array(try signer[2].children(atLeast: 1)[0].content)],
            let signature = signer.dropFirst(3).first(where: { field in field.tag == ASN1.Tag.octets })
        else { throw InputError("its signature is of a kind that is not known") }
        serialNumber = try signer[1].children(atLeast: 2)[1].whole
        self.algorithm = algorithm
        self.signature = signature.content

        let hasAttributes = signer[3].tag == ASN1.Tag.field0
        attributes = hasAttributes ? signer[3].whole : .empty
        signedDigest = hasAttributes ? try Self.digest(among: signer[3]) : nil
    }

    /// The certificate whose key has signed that content. Nil if none has.
    package func signer(of content: Bytes) -> SigningCertificate? {
        var signed = content
        if !attributes.isEmpty {
            guard signedDigest == Bytes(algorithm.digest(of: content)) else { return nil }
            // The attributes were signed with the SET tag, but are stored with the tag `[0]`.
            signed = Bytes([ASN1.Tag.set] + attributes.dropFirst())
        }
        // Only the certificate that the signer names is tried, so that a message costs one signature check.
        let named = certificates.first { certificate in Self.serialNumber(of: certificate) == serialNumber }
        return named?.verifies(signature, of: signed, with: algorithm) == true ? named : nil
    }

    private static func serialNumber(of certificate: SigningCertificate) -> Bytes? {
        let fields = try? ASN1(certificate.der).children(atLeast: 1)[0].children()
        return fields?.first { field in field.tag == ASN1.Tag.integer }?.whole
    }

    private static func digest(among attributes: ASN1) throws(InputError) -> Bytes? {
        for attribute in try attributes.children() {
            let parts = try attribute.children(atLeast: 2)
            if parts[0].content.elementsEqual(Identifier.messageDigest) {
                return try parts[1].children(atLeast: 1)[0].content
            }
        }
        return nil
    }
}
