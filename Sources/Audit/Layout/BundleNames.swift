import CheckedBytes

/// The file and folder names that give an app its structure. Matching ignores case, as Apple's file systems do.
enum BundleNames {
    private static let bundleEndings: [StaticString] = [".app", ".appex", ".xpc", ".systemextension"]
    private static let passiveEndings: [StaticString] = [".framework", ".bundle", ".xctest", ".dsym", ".storyboardc"]
    private static let plists: [StaticString] = ["info.plist", "info-iphoneos.plist", "info-macos.plist"]
    private static let supportFolders: [StaticString] = [
        "swiftsupport", "symbols", "watchkitsupport", "watchkitsupport2", "dsyms",
    ]
    private static let slots: [StaticString] = [
        "payload", "plugins", "extensions", "watch", "appclips", "xpcservices", "loginitems", "helpers", "wrapper",
    ]

    /// The maximum path length on Apple's systems.
    static let maxPathLength = 1024

    static func isBundle(_ name: Bytes) -> Bool { bundleEndings.contains(where: name.endsIgnoringCase) }

    /// A bundle that has an Info.plist but does not run as a process, such as a framework.
    static func isPassiveBundle(_ name: Bytes) -> Bool { passiveEndings.contains(where: name.endsIgnoringCase) }

    /// A .tipa is an .ipa for TrollStore.
    static func isAppArchive(_ name: Bytes) -> Bool {
        name.endsIgnoringCase(with: ".ipa") || name.endsIgnoringCase(with: ".tipa")
    }

    static func isArchive(_ name: Bytes) -> Bool { isAppArchive(name) || name.endsIgnoringCase(with: ".zip") }

    /// Info.plist, or a platform variant that replaces it.
    static func isPlist(_ name: Bytes) -> Bool { plists.contains(where: name.equalsIgnoringCase) }

    /// A folder that Xcode puts beside the app.
    static func isSupportFolder(_ name: Bytes) -> Bool { supportFolders.contains(where: name.equalsIgnoringCase) }

    /// A folder in which apps, extensions or services are kept, such as `PlugIns`.
    static func isSlot(_ name: Bytes) -> Bool { slots.contains(where: name.equalsIgnoringCase) }

    /// Whether the folder marks its parent as mere packaging, even if the parent is named .app. macOS keeps an iPhone
    /// app in a `Wrapper` folder.
    static func isWrapping(_ name: Bytes) -> Bool {
        name.equalsIgnoringCase("payload") || name.equalsIgnoringCase("wrapper")
    }

    static func isFolderOfAssetPacks(_ name: Bytes) -> Bool { name.equalsIgnoringCase("ondemandresources") }

    /// Whether the path's last component names an app, or something that holds apps.
    static func mayHoldApp(_ path: Bytes) -> Bool {
        isBundle(path) || isArchive(path) || isSlot(path.lastPart) || path.endsIgnoringCase(with: ".xcarchive")
    }

    /// Whether the path is of something that the Finder adds.
    static func isMacLitter(_ path: Bytes) -> Bool {
        let name = path.lastPart
        return name.starts(with: "._") || name.equals(".DS_Store") || name.equals("__MACOSX")
            || path.starts(with: "__MACOSX/") || path.contains("/__MACOSX/")
    }

    static func isInDebugSymbols(_ path: Bytes) -> Bool {
        path.contains(".dSYM/Contents/") || path.contains(".dsym/Contents/")
    }

    /// Whether the path is of a file that serves only to symbolicate crashes.
    static func isDebugSymbols(_ path: Bytes) -> Bool {
        path.contains(".dSYM/") || path.contains(".dsym/") || path.endsIgnoringCase(with: ".bcsymbolmap")
            || path.endsIgnoringCase(with: ".symbols")
    }
}

/// A member's path, with `/` between its parts.
extension Bytes {
    /// Where its last part starts.
    var nameStart: Int { lastIndex(of: "/").map { slash in slash + 1 } ?? 0 }

    var lastPart: Bytes { slice(from: nameStart) }

    /// Without the last part, but with the slash before it.
    var folderPrefix: Bytes { slice(to: nameStart) }

    /// Without the last part and the slash before it.
    var parentPath: Bytes { slice(to: nameStart - 1) }
}
