import Bundles
import CheckedBytes
import Endpoints
import Strings
import Support
import Symbols
import TransportPolicy

/// Everything that may make a bundle reject a proxy's certificate.
struct BundlePinning: Sendable {
    var domains: [DeclaredPins.Domain] = []
    var libraries: [String] = []
    /// Sorted by path.
    var certificateFiles: [CertificateFile] = []
    /// The executables with custom certificate validation, which may implement pinning in code.
    var filesWithTrustCode: [String] = []

    var isEmpty: Bool { domains.isEmpty && libraries.isEmpty && certificateFiles.isEmpty && filesWithTrustCode.isEmpty }
}

extension BundlePinning {
    init(of bundle: AppBundle, on today: Day) {
        domains = DeclaredPins(of: bundle, on: today).domains
        libraries = PinningLibraries.names(in: bundle)
        let own = bundle.files.having(CertificateFile.self).compactMap { file in file.facts[CertificateFile.self] }
        certificateFiles = own.sorted { left, right in left.path.precedes(right.path) }
        filesWithTrustCode = bundle.evidence.uses(of: .customTrust).map(\.file)
    }
}

extension BundlePinning: JSONRepresentable {
    var json: JSON {
        let certificates = certificateFiles.flatMap { file in
            file.certificates.map { certificate in
                JSON([
                    "file": file.path,
                    "subject": certificate.subject,
                    "expiry": certificate.expiry.description,
                    "pin": certificate.pin,
                ])
            }
        }
        return JSON(["hosts": domains.map(\.name).uniqued(), "libraries": libraries, "certificates": certificates])
    }
}

extension AppBundle {
    var pinning: BundlePinning { facts[BundlePinning.self] ?? BundlePinning() }
}
