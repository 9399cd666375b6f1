import CheckedBytes
import Support
import Unpacker

/// Something that users pass instead of an app, recognised by a file or folder name. If several are found, the earliest
/// case gives the most useful advice.
enum AppSubstitute: CaseIterable, Comparable {
    case xcodeProject, expoProject, androidApp, tarball, diskImage, installer, framework, debugSymbols
    case sourcePlist, repository

    private static let buildOrNamePlist = "audit the built .ipa or .app, or name the target's Info.plist"

    /// Nil for a name that is not recognised.
    init?(name: Bytes) {
        let match = Self.allCases.first { substitute in substitute.endings.contains(where: name.endsIgnoringCase) }
        guard let match else { return nil }
        self = match
    }

    /// What the input is, and what the user should do next.
    var advice: String {
        switch self {
        case .xcodeProject: "an Xcode project or workspace; \(Self.buildOrNamePlist)"
        case .expoProject:
            "an Expo project's config; run `npx expo prebuild`, and audit the Info.plist in ios/ or the built .ipa"
        case .androidApp: "an Android package, not an iOS app; audit the iOS build"
        case .tarball: "a tarball; unpack it with `tar -xf`, and audit the folder"
        case .diskImage: "a .dmg disk image; open it with `hdiutil attach` or `7z x`, and audit the .app inside"
        case .installer:
            "a .pkg installer or a .xip; unpack it with `pkgutil --expand-full` or `xip -x`, and audit the folder"
        case .framework: "a framework or an .xcframework, which obeys its app's policy; audit the app that embeds it"
        case .debugSymbols: "debug symbols (dSYM); audit the .ipa or .xcarchive of the same build"
        case .sourcePlist: "an Info.plist of no built app; name that file to audit it"
        case .repository: "a repository of source code; \(Self.buildOrNamePlist)"
        }
    }

    private var endings: [StaticString] {
        switch self {
        case .xcodeProject: [".xcodeproj", ".xcworkspace"]
        case .expoProject: ["app.json", "app.config.js", "app.config.ts", "app.config.json"]
        case .androidApp: ["androidmanifest.xml", ".apk", ".aab", ".apks", ".xapk"]
        case .tarball: [".tar", ".tgz", ".tar.gz", ".tar.xz", ".tar.bz2", ".tar.zst"]
        case .diskImage: [".dmg"]
        case .installer: [".pkg", ".xip"]
        case .framework: [".framework", ".xcframework"]
        case .debugSymbols: [".dsym", ".dsym.zip"]
        case .sourcePlist: ["info.plist"]
        case .repository: [".git", "package.swift", "podfile", "package.json", "pubspec.yaml", "project.yml"]
        }
    }

    static func explainAbsenceOfApps(in listing: Listing) -> InputError {
        var best: AppSubstitute?
        for member in listing.members.indices {
            let path = listing.path(member)
            // Each folder's name is tried only where it has an extension, which few have.
            var start = 0
            while let dot = path.firstIndex(of: ".", from: start) {
                let end = path.firstIndex(of: "/", from: dot) ?? path.count
                best = [best, AppSubstitute(name: path.slice(to: end))].compactMap(\.self).min()
                start = end
            }
        }
        return explain("it holds no .app or .appex", by: best)
    }

    static func explain(_ absence: String, by substitute: AppSubstitute?) -> InputError {
        guard let substitute else { return InputError(absence) }
        return InputError("\(absence), but \(substitute.advice)")
    }
}
