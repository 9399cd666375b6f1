import Bundles
import CheckedBytes
import Plist
import RuleEngine
import Support

/// The version that the Info.plist of a framework or of a pod's resource bundle states.
struct ComponentVersion: Sendable {
    let text: String
}

/// Attaches a `ComponentVersion` fact to each such Info.plist.
struct ComponentVersionReader: FileReader {
    func needsContent(of file: inout BundleFile) -> Bool {
        guard file.path.ends(with: "/Info.plist"), file.size <= PlistLimits.bytes else { return false }
        return PlaceInFramework(file.innerPath)?.isInfoPlist ?? file.path.ends(with: ".bundle/Info.plist")
    }

    func read(_ content: OpenFile, of file: inout BundleFile) throws(InputError) {
        let bytes = try content.bytes.bytes(at: 0, count: content.bytes.size)
        // No finding depends on the version, so a plist that cannot be parsed only leaves it unknown.
        guard let plist = try? InfoPlist(file: file.name, content: bytes),
            let version = plist.text("CFBundleShortVersionString") ?? plist.text("CFBundleVersion")
        else { return }
        // Only CocoaPods gives a resource bundle the version of its SDK.
        let isOfPod = plist.text("CFBundleIdentifier")?.hasPrefix("org.cocoapods.") == true
        guard isOfPod || !file.path.ends(with: ".bundle/Info.plist") else { return }
        file.facts[ComponentVersion.self] = ComponentVersion(text: version)
    }
}
