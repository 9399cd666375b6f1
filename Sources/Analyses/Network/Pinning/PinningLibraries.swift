import Bundles
import CheckedBytes
import Endpoints
import Strings
import Support
import Symbols

/// Finds the pinning libraries that a bundle embeds or loads. A library's presence does not prove that it is used.
enum PinningLibraries {
    private static let alamofire = "Alamofire"
    /// Matched against a framework's name after it is lowercased and reduced to its letters.
    private static let partsOfNames = [
        "trustkit", "approov", "sslpin", "tlspin", "certpin", "certificatepin", "publickeypin",
    ]

    static func names(in bundle: AppBundle) -> [String] {
        let code = [bundle.files, bundle.borrowedFiles].joined().filter { file in file.role == .executable }
        let frameworks = code.filter { file in file.path.contains(".framework/") }.map(\.name.lastPathComponent)
        var names = Set(frameworks.filter(isNamedForPinning))
        if bundle.evidence.shows(.trustKit) { names.insert(APIIndicator.trustKit.name) }
        if usesAlamofirePinning(bundle) { names.insert(alamofire) }
        return names.sorted()
    }

    private static func isNamedForPinning(_ name: String) -> Bool {
        let letters = name.lowercased().filter(\.isLetter)
        return partsOfNames.contains(where: letters.contains)
    }

    /// Its symbols show use only if Alamofire is a separate framework and another file also references them.
    private static func usesAlamofirePinning(_ bundle: AppBundle) -> Bool {
        let files = bundle.evidence.uses(of: .alamofirePinning).map(\.file.lastPathComponent)
        return files.contains(alamofire) && files.contains { file in file != alamofire }
    }
}
