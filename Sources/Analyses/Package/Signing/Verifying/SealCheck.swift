import Bundles
import CheckedBytes
import CodeSigning
import Support

/// A file that differs from what CodeResources records.
struct ResourceChange: Hashable, Sendable {
    enum Kind: String, Sendable {
        case changed, missing, added
        /// CodeResources itself is malformed.
        case unreadable
    }

    let kind: Kind
    /// From the input's root.
    let file: String
}

/// Checks the files and links of one folder against its CodeResources.
struct SealCheck {
    /// What signing may leave in `_CodeSignature`. Apple's verifier rejects any other file there.
    private static let signatureFiles: Set = [
        "CodeResources", "CodeDirectory", "CodeSignature", "CodeRequirements", "CodeEntitlements", "CodeEntitlementDER",
        "ResourceRules", "CodeRequirements-1", "CodeRequirements-2",
    ]
    /// The cost of checking one file, in the same steps as pattern matching.
    private static let stepsPerFile = 100

    private let seal: Seal
    private let folder: Bytes
    private let executable: Bytes
    private let tree: FileTree
    private let steps: Budget
    private var changes: [ResourceChange] = []
    /// Whether each entry of the seal was found, by its number.
    private var isPresent: [Bool]
    /// The files and links of nested code, which has its own CodeResources.
    private var nestedPaths: Set<Bytes> = []

    /// The result is incomplete if the steps run out.
    static func changes(to seal: Seal, in folder: Bytes, executable: Bytes, tree: FileTree, steps: Budget)
        -> [ResourceChange]
    {
        var check = SealCheck(seal: seal, folder: folder, executable: executable, tree: tree, steps: steps)
        check.checkNestedCode()
        check.checkFiles()
        check.checkLinks()
        check.checkAbsentEntries()
        return check.changes
    }

    private init(seal: Seal, folder: Bytes, executable: Bytes, tree: FileTree, steps: Budget) {
        self.seal = seal
        self.folder = folder
        self.executable = executable
        self.tree = tree
        self.steps = steps
        isPresent = Array(repeating: false, count: seal.entryCount)
    }

    /// Nested code is one file or a whole bundle, and is identified by its CDHash.
    private mutating func checkNestedCode() {
        let nested = seal.entries.compactMapValues { entry in
            if case .nestedCode(let hash) = entry.content { (hash: hash, number: entry.number) } else { nil }
        }
        for (path, (hash, number)) in nested.sorted(by: \.key) {
            let inner = Bytes(Array(folder) + path.utf8 + "/".utf8)
            let files = tree.files(at: path, under: folder) + tree.files(under: inner)
            let links = tree.links(under: inner)
            guard steps.spend(Self.stepsPerFile * (1 + files.count + links.count)) else { return }
            nestedPaths.formUnion(files.map(\.path) + links.map(\.path))
            guard !files.isEmpty else { continue }
            isPresent[number] = true
            let isSame = files.contains { file in file.facts[SignedCode.self]?.shortHashes.contains(hash) == true }
            if !isSame { changes.append(ResourceChange(kind: .changed, file: folder.text + path)) }
        }
    }

    private mutating func checkFiles() {
        for file in tree.files(under: folder) where file.path != executable && !isNested(file.path) {
            guard steps.spend(Self.stepsPerFile) else { return }
            check(file.path, isCode: file.facts[SignedCode.self] != nil) { content in
                guard case .file(let hash, let algorithm) = content else { return false }
                // A file without hashes could not be read, which is an error already.
                return file.facts[FileHashes.self]?.matches(hash, by: algorithm) ?? true
            }
        }
    }

    private mutating func checkLinks() {
        for link in tree.links(under: folder) where !isNested(link.path) {
            guard steps.spend(Self.stepsPerFile) else { return }
            // The first format of seals has no entries for links.
            guard seal.recordsLinks || seal.entries[link.path.slice(from: folder.count).text] != nil else { continue }
            check(link.path, isCode: false) { content in
                if case .link(let target) = content { target == link.target.text } else { false }
            }
        }
    }

    private func isNested(_ path: Bytes) -> Bool { !nestedPaths.isEmpty && nestedPaths.contains(path) }

    private mutating func check(_ fullPath: Bytes, isCode: Bool, matches: (Seal.Entry.Content) -> Bool) {
        let inner = fullPath.slice(from: folder.count)
        let path = inner.text
        if let entry = seal.entries[path] {
            isPresent[entry.number] = true
            if !matches(entry.content) { changes.append(ResourceChange(kind: .changed, file: fullPath.text)) }
        } else if needsSealing(inner, isCode: isCode) {
            changes.append(ResourceChange(kind: .added, file: fullPath.text))
        }
    }

    /// Signing never seals the signature's own files and the store's receipt. But neither is code.
    private func needsSealing(_ path: Bytes, isCode: Bool) -> Bool {
        let signatureFolder: StaticString = "_CodeSignature/"
        if path.starts(with: signatureFolder) {
            return isCode || !Self.signatureFiles.contains(path.slice(from: signatureFolder.utf8CodeUnitCount).text)
        }
        if path.equals("CodeResources") || path.starts(with: "_MASReceipt/") { return isCode }
        return seal.rule(for: path, steps: steps)?.omits == false
    }

    private mutating func checkAbsentEntries() {
        let absent = seal.entries.filter { _, entry in !entry.isOptional && !isPresent[entry.number] }
        for path in absent.keys.sorted() where !steps.isExceeded {
            // Archivers fold a `._` file into its neighbour's attributes, and the audit sets a real one aside.
            guard !path.lastPathComponent.hasPrefix("._"), executable.slice(from: folder.count).text != path else {
                continue
            }
            let rule = seal.rule(for: Bytes(path.utf8), steps: steps)
            guard rule?.omits != true, rule?.isOptional != true else { continue }
            changes.append(ResourceChange(kind: .missing, file: folder.text + path))
        }
    }
}
