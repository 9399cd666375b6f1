import CheckedBytes

/// Detects URLs inside X.509 certificates. They name a CRL, an OCSP responder, an issuer or a policy, and the app does
/// not load them.
extension MatchContext {
    private enum DER {
        /// Introduces the address of a CRL, an OCSP responder or an issuer.
        static let uriTag: UInt8 = 0x86
        /// The first byte of a long-form length, which says how many length bytes follow.
        static let oneByteLength: UInt8 = 0x81
        static let twoByteLength: UInt8 = 0x82
        /// The identifier of a certification practice statement, and the tag of its address.
        static let practiceStatement = Bytes([0x2B, 0x06, 0x01, 0x05, 0x05, 0x07, 0x02, 0x01, 0x16])
        /// The field that says "version 3". Two sequences open before it, the certificate and its signed part.
        static let version = Bytes([0xA0, 0x03, 0x02, 0x01, 0x02])
        /// A sequence's tag, followed by the marker of a two-byte length.
        static let longSequence: UInt16 = 0x3082
        static let longSequenceHeaderSize = 4
    }

    /// How many bytes to search backwards for the start of a certificate.
    private static let certificateReach = 3072
    /// How many bytes of a PEM file's line to examine on either side of a match.
    private static let lineReach = 256

    func isInCertificate(_ hit: Range<Int>) -> Bool {
        switch syntax {
        case .binary: isAddressField(hit) || liesWithinCertificate(hit.lowerBound)
        case .cStrings: isAddressField(hit)
        case .text, .settings: isInPrintedName(hit) || isHeadingOfCertificate(hit)
        case .string, .script, .style, .markup, .document: false
        }
    }

    /// Whether the match is part of a distinguished name as OpenSSL prints it: `Issuer: O=A, OU=http://a.com`.
    private func isInPrintedName(_ hit: Range<Int>) -> Bool {
        guard text.byte(at: lastNonSpace(before: hit.lowerBound)) == "=" else { return false }
        let lead = text.slice(from: hit.lowerBound - Self.lineReach, to: hit.lowerBound)
        let line = lead.slice(from: lead.lastIndex(of: "\n") ?? 0)
        return line.containsAny(of: ["Issuer: ", "Subject: "])
    }

    /// Whether the match is the underlined title of a certificate, as in curl's CA bundle.
    private func isHeadingOfCertificate(_ hit: Range<Int>) -> Bool {
        let underline = firstNonSpace(from: hit.upperBound)
        guard text.matches("===", at: underline) else { return false }
        return text.slice(from: underline, to: underline + Self.lineReach).contains("=\n-----BEGIN CERTIFICATE")
    }

    /// Whether the DER tag and length before the match mark it as a certificate's URL field. This also works in a
    /// fragment of a certificate.
    private func isAddressField(_ hit: Range<Int>) -> Bool {
        let start = hit.lowerBound
        var tag = start - 2
        var length = Int(text.byte(at: start - 1))
        if text.byte(at: start - 2) == DER.oneByteLength {
            tag = start - 3
        } else if text.byte(at: start - 3) == DER.twoByteLength {
            tag = start - 4
            length = Int(text.bigEndian(UInt16.self, at: start - 2) ?? 0)
        }
        if text.byte(at: tag) == DER.uriTag {
            return length <= hit.count
        }
        return text.slice(from: tag + 1 - DER.practiceStatement.count, to: tag + 1) == DER.practiceStatement
    }

    /// Whether the offset is in any field of a whole certificate, such as its issuer's name or a notice.
    private func liesWithinCertificate(_ offset: Int) -> Bool {
        let lead = text.slice(to: offset)
        var next = max(0, offset - Self.certificateReach)
        while let version = lead.firstIndex(of: DER.version, from: next) {
            next = version + 1
            let signedPart = version - DER.longSequenceHeaderSize
            guard text.bigEndian(UInt16.self, at: signedPart) == DER.longSequence,
                let length = text.bigEndian(UInt16.self, at: version - MemoryLayout<UInt16>.size)
            else { continue }
            if offset < version + Int(length) { return true }
        }
        return false
    }
}
