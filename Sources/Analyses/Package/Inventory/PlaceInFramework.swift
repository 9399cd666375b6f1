import CheckedBytes

/// Where a file lies in the innermost framework that holds it. A loose library is a framework of one file.
struct PlaceInFramework {
    private static let folderEnding: StaticString = ".framework/"

    /// `Kit` for `Kit.framework`, and `libkit.dylib` for itself.
    let name: Bytes
    /// From the framework's root.
    private let rest: Bytes

    /// Nil for a file of no framework.
    init?(_ innerPath: Bytes) {
        var nameEnd: Int?
        while let next = innerPath.firstIndex(of: Self.folderEnding, from: (nameEnd ?? 0) + 1) { nameEnd = next }
        guard nameEnd != nil || Self.isLooseLibrary(innerPath) else { return nil }

        let root = innerPath.slice(to: nameEnd ?? innerPath.count)
        name = root.slice(from: (root.lastIndex(of: "/") ?? -1) + 1)
        rest = innerPath.slice(from: root.count + Self.folderEnding.utf8CodeUnitCount)
    }

    /// A debug build keeps the app's own code in two libraries beside its executable.
    private static func isLooseLibrary(_ innerPath: Bytes) -> Bool {
        guard innerPath.endsIgnoringCase(with: ".dylib") else { return false }
        let isOwnCode = innerPath.ends(with: ".debug.dylib") || innerPath.equals("__preview.dylib")
        return innerPath.contains("/") || !isOwnCode
    }

    /// Whether the file is the framework's own Info.plist, and not that of a resource bundle inside it.
    var isInfoPlist: Bool {
        if rest.starts(with: "Versions/") {
            return rest.ends(with: "/Resources/Info.plist") && !rest.contains(".bundle/")
        }
        return rest.equals("Info.plist") || rest.equals("Resources/Info.plist")
    }
}
