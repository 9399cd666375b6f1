import CheckedBytes

/// The path of a file that lies among a bundle's frameworks.
struct FrameworkPath {
    /// A debug build keeps the code of its mergeable libraries in ReexportedBinaries/.
    private static let folders: [StaticString] = [
        "Frameworks/", "ReexportedBinaries/", "Contents/Frameworks/", "Contents/ReexportedBinaries/",
    ]
    private static let frameworkEnding: StaticString = ".framework"

    /// From the bundle's root.
    private let path: Bytes
    /// From inside the folder of frameworks.
    private let rest: Bytes

    /// Nil for a path that leads elsewhere.
    init?(inBundle path: Bytes) {
        guard let folder = Self.folders.first(where: { folder in path.starts(with: folder) }) else { return nil }
        self.path = path
        rest = path.slice(from: folder.utf8CodeUnitCount)
    }

    /// The framework or the library that it belongs to, such as `Kit.framework`.
    var name: Bytes { rest.slice(to: rest.firstIndex(of: "/") ?? rest.count) }

    /// The path of that framework or library, from the bundle's root.
    var root: Bytes { path.slice(to: path.count - rest.count + name.count) }

    /// Whether the file is directly in the frameworks folder, and not inside a framework.
    var isLoose: Bool { !rest.contains("/") }

    var isInfoPlist: Bool { rest.endsIgnoringCase(with: "/info.plist") }

    /// `libkit.dylib`, `Kit.framework/Kit`, or the same under `Versions/A/` or the like.
    var isExecutable: Bool {
        if isLoose { return rest.endsIgnoringCase(with: ".dylib") }
        var folder = rest.parentPath
        if folder.parentPath.ends(with: "/Versions") { folder = folder.parentPath.parentPath }
        let framework = folder.lastPart
        let stem = framework.slice(to: framework.count - Self.frameworkEnding.utf8CodeUnitCount)
        return framework.endsIgnoringCase(with: Self.frameworkEnding) && stem == rest.lastPart
    }
}
