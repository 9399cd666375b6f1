import CheckedBytes

/// A file or folder that is only needed to build or test an app, recognised by its name.
struct DevelopmentFile: Hashable {
    /// The raw value is a finding's subject.
    enum Kind: String, CaseIterable {
        case source = "source code"
        case buildSettings = "build settings"
        case environment = "environment files"
        case sourceMap = "source maps"
        case debugSymbols = "debug symbols"
        case tests
        case profile = "spare profiles"
        case repository = "version control"
    }

    /// The kind of each folder, by the suffix of its path.
    private static let kindsOfFolders: [(suffix: StaticString, kind: Kind)] = [
        (".dsym", .debugSymbols), (".xctest", .tests), (".xcodeproj", .buildSettings), (".xcworkspace", .buildSettings),
        ("/xctest.framework", .tests), ("/.git", .repository), ("/.svn", .repository),
    ]
    /// Headers and scripts are left out on purpose: frameworks publish headers, and apps run scripts.
    private static let endings: [(kind: Kind, endings: [StaticString])] = [
        (.source, [".swift", ".m", ".mm", ".c", ".cc", ".cpp", ".dart", ".kt", ".java"]),
        (.buildSettings, [".xcconfig", ".pbxproj", ".podspec", "/podfile", "/podfile.lock", "/cartfile", "/fastfile"]),
        (.environment, [".env"]),
        (.sourceMap, [".js.map", ".mjs.map", ".css.map", ".jsbundle.map", ".bundle.map", ".hbc.map"]),
        (.profile, [".mobileprovision", ".provisionprofile"]),
    ]

    let kind: Kind
    /// Relative to the input's root. For a file inside a development folder, this is the folder's path.
    let path: Bytes

    /// `innerStart` is where the path within the bundle starts.
    init?(path: Bytes, innerStart: Int) {
        var nameStart = innerStart
        while let slash = path.firstIndex(of: UInt8(ascii: "/"), from: nameStart) {
            let folder = path.slice(to: slash)
            if let match = Self.kindsOfFolders.first(where: { entry in folder.endsIgnoringCase(with: entry.suffix) }) {
                kind = match.kind
                self.path = folder
                return
            }
            nameStart = slash + 1
        }
        guard let kind = Self.kind(ofFile: path, named: path.slice(from: nameStart)) else { return nil }
        self.kind = kind
        self.path = path
    }

    private static func kind(ofFile path: Bytes, named name: Bytes) -> Kind? {
        let isOwnProfile = name.equals("embedded.mobileprovision") || name.equals("embedded.provisionprofile")
        if isOwnProfile || name.starts(with: "._") { return nil }
        if name.startsIgnoringCase(with: ".env.") { return .environment }
        return endings.first { entry in entry.endings.contains(where: path.endsIgnoringCase) }?.kind
    }
}
