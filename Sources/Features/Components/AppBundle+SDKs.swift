import Bundles
import CheckedBytes
import Support

extension AppBundle {
    /// Joins what the bundle's files show about whose they are. Only a file with facts can be the place of a finding.
    package mutating func noteOwnership() {
        var ownership = Ownership()
        var sdks: [SDK] = []
        var seenFolders: Set<Bytes> = []
        for file in [files, borrowedFiles].joined() where !file.facts.isEmpty {
            let linked = file.facts[LinkedSDKs.self]
            if let linked {
                ownership.spans[file.name] = linked.spans
                sdks += linked.sdks.values
            }
            for folder in file.packagingFolders where seenFolders.insert(folder).inserted {
                guard let sdk = SDKCatalogue.builtIn.sdk(owning: folder.text) ?? linked?.sdk(namedLike: folder) else {
                    continue
                }
                ownership.folders[folder.text] = sdk.name
                sdks.append(sdk)
            }
        }
        for sdk in sdks.sorted(by: \.name) {
            for domain in sdk.domains { ownership.domains[domain] = sdk.name }
        }
        ownership.sdks = Set(sdks.map(\.name))
        facts[Ownership.self] = ownership
    }
}

extension LinkedSDKs {
    /// The SDK whose Swift module a framework is named after.
    package func sdk(namedLike framework: Bytes) -> SDK? {
        framework.ends(with: ".framework") ? modules[framework.slice(to: framework.lastIndex(of: ".") ?? 0)] : nil
    }
}

extension BundleFile {
    /// The names of the frameworks and resource bundles that hold it, outermost first, and its own if it is a library.
    package var packagingFolders: [Bytes] {
        let path = innerPath
        var folders: [Bytes] = []
        var start = 0
        while let slash = path.firstIndex(of: "/", from: start) {
            let name = path.slice(from: start, to: slash)
            if name.ends(with: ".framework") || name.ends(with: ".bundle") { folders.append(name) }
            start = slash + 1
        }
        return path.ends(with: ".dylib") ? folders + [path.slice(from: start)] : folders
    }
}
