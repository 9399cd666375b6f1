import Bundles
import CheckedBytes
import Cryptography
import Redaction
import RuleEngine
import Support

/// A file of a bundle that holds certificates.
struct CertificateFile: Sendable {
    struct Entry: Hashable, Sendable {
        let subject: String
        let expiry: Day
        /// The SPKI digest, in the form that `NSPinnedDomains` and TrustKit use.
        let pin: String
    }

    let path: String
    /// Never empty.
    let certificates: [Entry]
}

/// Reads DER and PEM certificate files, and stores a `CertificateFile` in each file's facts.
struct CertificateReader: FileReader {
    /// A store of all public root certificates is about a quarter of this size.
    private static let maxFileSize = Int.mebibyte
    private static let endings: [StaticString] = [".cer", ".crt", ".der", ".pem", ".cert"]
    private static let beginning: StaticString = "-----BEGIN CERTIFICATE-----"
    private static let end: StaticString = "-----END CERTIFICATE-----"
    /// A DER certificate starts with two nested SEQUENCEs, each with a two-byte length.
    private static let sequenceHeader: UInt16 = 0x8230
    private static let sequenceHeaderSize = 4

    static let limit = Limit(10_000, "it is over the limit of 10,000 certificates")

    let budget: Budget

    var budgets: [Budget] { [budget] }

    func needsContent(of file: inout BundleFile) -> Bool {
        Self.endings.contains(where: file.path.endsIgnoringCase)
    }

    func needsContent(of file: inout BundleFile, startingWith head: Bytes) -> Bool {
        Self.startsLikeDER(head) || head.starts(with: Self.beginning)
    }

    func read(_ content: OpenFile, of file: inout BundleFile) throws(InputError) {
        guard content.machO == nil else { return }
        let bytes = try content.bytes.bytes(at: 0, count: Self.maxFileSize)
        var entries: [CertificateFile.Entry] = []
        for der in Self.encodings(in: bytes) {
            guard budget.spend(1) else { return }
            guard let certificate = Certificate(der: der) else { continue }
            let expiry = Day(unixTime: certificate.notAfter)
            entries.append(
                CertificateFile.Entry(subject: certificate.shownSubject, expiry: expiry, pin: certificate.pin))
        }
        guard !entries.isEmpty else { return }
        file.facts[CertificateFile.self] = CertificateFile(path: file.name, certificates: entries.uniqued())
    }

    private static func startsLikeDER(_ bytes: Bytes) -> Bool {
        [0, sequenceHeaderSize].allSatisfy { offset in bytes.littleEndian(UInt16.self, at: offset) == sequenceHeader }
    }

    private static func encodings(in bytes: Bytes) -> [Bytes] {
        guard bytes.contains(beginning) else { return [bytes] }
        var encodings: [Bytes] = []
        var offset = 0
        while let header = bytes.firstIndex(of: beginning, from: offset) {
            let start = header + beginning.utf8CodeUnitCount
            guard let stop = bytes.firstIndex(of: end, from: start) else { break }
            let digits = bytes.slice(from: start, to: stop)
            if let der = Base64.decode(digits.text) { encodings.append(Bytes(der)) }
            offset = stop + end.utf8CodeUnitCount
        }
        return encodings
    }
}
