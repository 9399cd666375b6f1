import Bundles
import Files
import Plist
import RuleEngine
import Support

/// Maps the keys of a built plist to the source plist in the repository, so that a pull request can annotate them.
package struct SourceMap: Sendable {
    private struct SourcePlist {
        let path: String
        let document: PlistDocument
    }

    private var plistsByBundle: [String: SourcePlist] = [:]

    package init() {}

    package init(_ config: Config) throws(InputError) {
        for source in config.sources {
            do {
                let content = try File.contents(of: source.path, limit: PlistLimits.bytes)
                plistsByBundle[source.bundle] = SourcePlist(
                    path: source.path.name, document: try PlistDocument(content))
            } catch {
                throw InputError("the source \(source.path.name): \(error.cause)", file: config.path, line: source.line)
            }
        }
    }

    /// A key that the build added falls back to its nearest ancestor that the source has.
    func location(of finding: Finding, in bundle: AppBundle) -> KeyLocation? {
        guard finding.location.file == bundle.plist.file,
            let source = plistsByBundle[bundle.label] ?? plistsByBundle[bundle.path]
        else { return nil }
        return KeyLocation(file: source.path, steps: source.document.entries(along: finding.location.keyPath))
    }
}
