import Bundles
import CheckedBytes
import CodeSigning
import Support

/// One signed Mach-O, with the folder that it seals if it is the executable of a bundle or a framework.
struct CodeUnit {
    private static let macExecutables: StaticString = "Contents/MacOS/"

    let file: BundleFile
    let code: SignedCode
    let isProcess: Bool
    /// The sealed folder, with its trailing slash. Nil for a bare library.
    let folder: Bytes?

    /// Nil for a file that is not a Mach-O.
    init?(_ file: BundleFile) {
        guard let code = file.facts[SignedCode.self] else { return nil }
        self.file = file
        self.code = code

        let inner = file.innerPath
        let parent = file.path.slice(to: (file.path.lastIndex(of: "/") ?? -1) + 1)
        let isInMacFolder = inner.starts(with: Self.macExecutables)
        isProcess = file.role == .executable && (isInMacFolder || !inner.contains("/"))
        if isProcess {
            folder = isInMacFolder ? parent.slice(to: parent.count - "MacOS/".utf8.count) : parent
        } else {
            let isFramework = file.role == .executable && inner.contains(".framework/")
            folder = isFramework ? parent : nil
        }
    }

    /// From the bundle's root.
    var name: String { file.innerPath.text }

    func binds(_ slot: CodeSignature.Slot) -> Bool { code.bindings.contains { binding in binding.slot == slot } }

    /// How Info.plist and CodeResources differ from their hashes in the signature, each as a phrase.
    func faultsInBoundFiles(in tree: FileTree) -> [String] {
        guard let folder else { return [] }
        return code.bindings.uniqued().compactMap { binding in
            let paths = binding.slot == .seal ? ["\(SigningReader.sealPath)"] : ["Info.plist", "Resources/Info.plist"]
            let what = binding.slot == .seal ? "its seal" : "its Info.plist"
            let candidates = paths.map { path in tree.files(at: path, under: folder) }
            guard let copies = candidates.first(where: { copies in !copies.isEmpty }) else {
                return "\(what) is missing"
            }
            // A file without hashes could not be read, which is an error already.
            let isIntact = copies.allSatisfy { copy in
                copy.facts[FileHashes.self]?.matches(binding.hash, by: binding.algorithm) ?? true
            }
            return isIntact ? nil : "\(what) was changed"
        }
    }
}
