import Bundles
import RuleEngine
import Support

/// Leaves an `OpenNavigation` on each config that lets a web view go anywhere.
struct WebViewConfigReader: FileReader {
    func needsContent(of file: inout BundleFile) -> Bool { WebViewConfig(at: file.innerPath) != nil }

    func read(_ content: OpenFile, of file: inout BundleFile) throws(InputError) {
        guard content.machO == nil, let config = WebViewConfig(at: file.innerPath) else { return }
        let patterns = try config.openPatterns(in: content.bytes)
        if !patterns.isEmpty { file.facts[OpenNavigation.self] = OpenNavigation(patterns) }
    }
}
