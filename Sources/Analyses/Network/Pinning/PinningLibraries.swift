import Bundles
import CheckedBytes
import Endpoints
import Strings
import Support

/// Finds the libraries for pinning that a bundle carries or loads. That one is there does not show that it is used.
enum PinningLibraries {
    /// A framework's name has one of these, once it is in lower case and has only its letters.
    private static let partsOfNames = [
        "trustkit", "approov", "sslpin", "tlspin", "certpin", "certificatepin", "publickeypin",
    ]

    static func names(in bundle: AppBundle) -> [String] {
        let code = [bundle.files, bundle.borrowedFiles].joined().filter { file in file.role == .executable }
        let frameworks = code.filter { file in file.path.contains(".framework/") }.map(\.name.lastPathComponent)
        let linkedIn = PinningLibrary.allCases.filter { library in isUsed(library, by: bundle) }
        return Set(frameworks.filter(isNamedForPinning) + linkedIn.map(\.rawValue)).sorted()
    }

    private static func isNamedForPinning(_ name: String) -> Bool {
        let letters = name.lowercased().filter(\.isLetter)
        return partsOfNames.contains(where: letters.contains)
    }

    private static func isUsed(_ library: PinningLibrary, by bundle: AppBundle) -> Bool {
        let files = bundle.evidence.uses(of: .pinning(library)).map(\.file.lastPathComponent)
        switch library {
        case .trustKit:
            return !files.isEmpty
        case .alamofire:
            // Only where the library is a framework of its own do the names in another file show a use.
            return files.contains(library.rawValue) && files.contains { file in file != library.rawValue }
        }
    }
}
