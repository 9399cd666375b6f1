import Bundles
import CheckedBytes
import RuleEngine
import Support

/// Searches the files of one input, and attaches a `FileSecrets` fact to each file that has secrets.
struct SecretReader: FileReader {
    let budget: Budget

    var budgets: [Budget] { [budget] }

    /// Code is always opened. For any other file, the first bytes decide.
    func needsContent(of file: inout BundleFile) -> Bool {
        file.role != .resource
    }

    func needsContent(of file: inout BundleFile, startingWith head: Bytes) -> Bool {
        // Check for text first, since some magic numbers are plain letters that a text could also start with.
        if head.allSatisfy({ byte in byte.isPrintable || byte.isSpace }) { return true }
        if FileSignature.media.contains(where: { signature in signature.matches(head) }) { return false }
        guard FileSignature.archives.contains(where: { signature in signature.matches(head) }) else { return true }
        file.facts[FileSecrets.self] = FileSecrets(isArchive: true)
        return false
    }

    func read(_ content: OpenFile, of file: inout BundleFile) throws(InputError) {
        let secrets = try FileSearch.secrets(in: content, budget: budget)
        if !secrets.offsets.isEmpty { file.facts[FileSecrets.self] = secrets }
    }
}
