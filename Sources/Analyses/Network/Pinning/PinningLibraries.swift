import Bundles
import CheckedBytes
import Endpoints
import Strings
import Support

/// Finds the pinning libraries that a bundle embeds or loads. A library's presence does not prove that it is used.
enum PinningLibraries {
    /// Matched against a framework's name after it is lowercased and reduced to its letters.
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
            // Its symbols show use only if Alamofire is a separate framework and another file also references them.
            return files.contains(library.rawValue) && files.contains { file in file != library.rawValue }
        }
    }
}
