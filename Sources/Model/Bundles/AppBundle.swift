import CheckedBytes
import Plist
import Support

/// A bundle that runs as its own process, and so is governed by its own Info.plist. Holds its identity and files.
package struct AppBundle: Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case app
        case appExtension = "extension"
        case watchApp = "watch-app"
        case appClip = "app-clip"
        case xpcService = "xpc-service"
        case helperApp = "helper-app"
    }

    /// How the bundle appears in the input.
    package enum Origin: Sendable {
        case outermost
        /// Inside another bundle.
        case nested
        /// A bare plist. It may be a source file, whose build variables are not expanded yet.
        case barePlist
        /// A Mach-O without an Info.plist. Its ATS policy is unknown, so its code is checked under default ATS.
        case bareExecutable
    }

    package let path: String
    package let kind: Kind
    package let origin: Origin
    package let identifier: String?
    package let plist: InfoPlist
    /// The bundle's other plists, such as Info-iphoneos.plist, each of which may replace `plist` whole.
    package let standIns: [InfoPlist]
    package let target: BuildTarget
    /// The executable or plist key from which the SDK version was read.
    package let sdkSource: Location?

    /// The bundle's files, excluding those of nested bundles. Empty unless the files were searched.
    package var files: [BundleFile] = []
    /// The bundle's symbolic links, under the same conditions.
    package var links: [BundleLink] = []
    /// The files of an enclosing bundle's frameworks that this bundle links. Only files that have facts are included.
    package var borrowedFiles: [BundleFile] = []
    /// What the executable is signed with. Nil unless the signature was read.
    package var entitlements: KeyLocation?
    package var coverage = Coverage()
    package var facts = Facts()

    package init(
        path: String, kind: Kind, origin: Origin, plist: InfoPlist, standIns: [InfoPlist], target: BuildTarget,
        sdkSource: Location?
    ) {
        self.path = path
        self.kind = kind
        self.origin = origin
        self.identifier = plist.text("CFBundleIdentifier")
        self.plist = plist
        self.standIns = standIns
        self.target = target
        self.sdkSource = sdkSource
    }

    package var name: String? {
        plist.text("CFBundleDisplayName") ?? plist.text("CFBundleName") ?? plist.text("CFBundleExecutable")
    }

    package var version: String? { plist.text("CFBundleShortVersionString") }
    package var build: String? { plist.text("CFBundleVersion") }

    /// The name that findings and waivers use for the bundle.
    package var label: String { identifier ?? path }

    /// The path relative to the bundle's root, or unchanged if the file is outside the bundle.
    package func innerPath(of file: String) -> String {
        let parts = file.components(separatedBy: "/")
        let root = path.components(separatedBy: "/")
        return parts.starts(with: root) ? parts.dropFirst(root.count).joined(separator: "/") : file
    }

    /// "com.example.share (extension)".
    package var labelWithKind: String { "\(label) (\(kind.rawValue))" }
}
