import Bundles
import CheckedBytes
import CodeSigning
import Support

/// A file that differs from what CodeResources records.
struct ResourceChange: Hashable, Sendable {
    enum Kind: String, Sendable {
        case changed, missing, added
        /// CodeResources itself cannot be read.
        case unreadable
    }

    let kind: Kind
    /// From the input's root.
    let file: String
}

/// Checks the files of one folder against its CodeResources.
struct SealCheck {
    /// Signing never seals these, at the root of the folder.
    private static let unsealedRoots: Set = ["_CodeSignature", "CodeResources", "_MASReceipt"]
    /// The cost of checking one file, in the same steps as pattern matching.
    private static let stepsPerFile = 100

    let seal: Seal
    let folder: Bytes
    let executable: Bytes
    let tree: FileTree

    /// The work done is subtracted from `steps`. The result is incomplete if the steps run out.
    func changes(steps: Budget) -> [ResourceChange] {
        var changes: [ResourceChange] = []
        var present: Set<String> = []
        let nestedCode = nestedCode
        for file in tree.files(under: folder) where !steps.isExceeded && file.path != executable {
            steps.spend(Self.stepsPerFile)
            let path = file.path.slice(from: folder.count).text
            if let owner = nestedCode.isEmpty ? nil : path.ancestry.first(where: nestedCode.contains) {
                // Nested code has its own CodeResources, and is identified here by its CDHash.
                if matchesNestedCode(file, at: owner) { present.insert(owner) }
            } else if let entry = seal.entries[path] {
                present.insert(path)
                if !matches(file, entry) { changes.append(ResourceChange(kind: .changed, file: file.name)) }
            } else if needsSealing(path, steps: steps) {
                changes.append(ResourceChange(kind: .added, file: file.name))
            }
        }

        for path in seal.entries.keys.filter({ path in !present.contains(path) }).sorted() where !steps.isExceeded {
            guard let kind = absence(of: path, steps: steps) else { continue }
            changes.append(ResourceChange(kind: kind, file: folder.text + path))
        }
        return changes
    }

    private var nestedCode: Set<String> {
        Set(seal.entries.filter { _, entry in if case .nestedCode = entry.content { true } else { false } }.keys)
    }

    private func matchesNestedCode(_ file: BundleFile, at path: String) -> Bool {
        guard case .nestedCode(let hash) = seal.entries[path]?.content else { return false }
        return file.facts[SignedCode.self]?.shortHashes.contains(hash) == true
    }

    /// A file without hashes could not be read, which is an error already.
    private func matches(_ file: BundleFile, _ entry: Seal.Entry) -> Bool {
        guard case .file(let hash, let algorithm) = entry.content, let hashes = file.facts[FileHashes.self] else {
            return true
        }
        return hashes.matches(hash, by: algorithm)
    }

    private func needsSealing(_ path: String, steps: Budget) -> Bool {
        guard !Self.unsealedRoots.contains(path.components(separatedBy: "/")[0]) else { return false }
        return seal.rule(for: path, steps: steps)?.omits == false
    }

    /// How to report a sealed path that was not found. Nil if it may be absent, or is a kind of file that the audit
    /// does not list, such as a link or a dSYM.
    private func absence(of path: String, steps: Budget) -> ResourceChange.Kind? {
        guard let entry = seal.entries[path], !entry.isOptional else { return nil }
        switch entry.content {
        case .link:
            return nil
        case .nestedCode:
            let exists = !tree.files(under: Bytes(Array(folder) + path.utf8)).isEmpty
            return exists ? .changed : .missing
        case .file:
            let isUnlisted =
                path.lastPathComponent.hasPrefix("._") || path.lowercased().contains(".dsym/")
                || path.contains("__MACOSX/")
            let rule = seal.rule(for: path, steps: steps)
            let isExecutable = executable.slice(from: folder.count).text == path
            return isUnlisted || isExecutable || rule?.omits == true || rule?.isOptional == true ? nil : .missing
        }
    }
}

extension String {
    /// Each folder above the path, outermost first, and the path itself.
    fileprivate var ancestry: [String] {
        let parts = components(separatedBy: "/")
        return parts.indices.map { last in parts[...last].joined(separator: "/") }
    }
}
