import Bundles
import CheckedBytes
import Plist
import RuleEngine
import Support

/// The version that a framework's Info.plist states.
struct FrameworkVersion: Sendable {
    let text: String
}

/// Attaches a `FrameworkVersion` fact to each framework's Info.plist that states a version.
struct FrameworkVersionReader: FileReader {
    func needsContent(of file: inout BundleFile) -> Bool {
        file.path.ends(with: "/Info.plist") && file.size <= PlistLimits.bytes
            && PlaceInFramework(file.innerPath)?.isInfoPlist == true
    }

    func read(_ content: OpenFile, of file: inout BundleFile) throws(InputError) {
        let bytes = try content.bytes.bytes(at: 0, count: content.bytes.size)
        // No finding depends on the version, so a plist that cannot be parsed only leaves it unknown.
        guard let plist = try? InfoPlist(file: file.name, content: bytes),
            let version = plist.text("CFBundleShortVersionString") ?? plist.text("CFBundleVersion")
        else { return }
        file.facts[FrameworkVersion.self] = FrameworkVersion(text: version)
    }
}
