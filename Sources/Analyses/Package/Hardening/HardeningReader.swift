import Bundles
import CheckedBytes
import Endpoints
import MachOFormat
import RuleEngine
import Strings
import Support

/// Leaves `CodeTraits` on each executable, and `OpenNavigation` on each config that lets a web view go anywhere.
struct HardeningReader: FileReader {
    /// A file that another reader wants by its name is never offered by its head. So this wants whatever that does.
    let endpoints: EndpointReader

    func needsContent(of file: inout BundleFile) -> Bool {
        file.role != .resource || WebViewConfig(at: file.innerPath) != nil || endpoints.needsContent(of: &file)
    }

    func needsContent(of file: inout BundleFile, startingWith head: Bytes) -> Bool { MachOFile.isMachO(head) }

    func read(_ content: OpenFile, of file: inout BundleFile) throws(InputError) {
        if let machO = content.machO {
            guard !file.isApplesRuntime else { return }
            file.facts[CodeTraits.self] = try CodeTraits(machO, in: content.bytes)
        } else if let config = WebViewConfig(at: file.innerPath) {
            let patterns = try config.navigationPatterns(in: content.bytes).filter(\.admitsStrangers)
            if !patterns.isEmpty { file.facts[OpenNavigation.self] = OpenNavigation(patterns) }
        }
    }
}
