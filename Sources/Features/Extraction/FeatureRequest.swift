import Bundles
import CallSites
import Hosts
import RuleEngine
import Support

/// What an analysis wants extracted from each executable. The requests of a run are joined, so that each file is read
/// and traced once.
package struct FeatureRequest: Sendable {
    package var calls: [CallQuery]
    /// The names to keep in `FileSymbols`. One that ends in `*` is a prefix.
    package var symbols: [String]
    package var selectors: [String]
    package var inspectors: [any ImageInspector]
    /// Whether to look for the strings that only the machine code shows.
    package var wantsStringsInCode: Bool
    /// Whether to look for SDKs in every executable, and not only in those that may have a finding.
    package var wantsSDKs: Bool

    package init(
        calls: [CallQuery] = [], symbols: [String] = [], selectors: [String] = [],
        inspectors: [any ImageInspector] = [], wantsStringsInCode: Bool = false, wantsSDKs: Bool = false
    ) {
        self.calls = calls
        self.symbols = symbols
        self.selectors = selectors
        self.inspectors = inspectors
        self.wantsStringsInCode = wantsStringsInCode
        self.wantsSDKs = wantsSDKs
    }

    package init(joining requests: [FeatureRequest]) {
        self.init(
            calls: requests.flatMap(\.calls), symbols: requests.flatMap(\.symbols),
            selectors: requests.flatMap(\.selectors), inspectors: requests.flatMap(\.inspectors),
            wantsStringsInCode: requests.contains(where: \.wantsStringsInCode),
            wantsSDKs: requests.contains(where: \.wantsSDKs))
    }
}

/// An analysis that reads the features of executables.
package protocol FeatureConsumer: Analysis {
    /// It is not asked for where only the configuration is audited.
    var request: FeatureRequest { get }

    /// The domains whose bare names the search for strings must find too.
    func watchedHosts(of bundle: AppBundle) -> [DomainPattern]
}

extension FeatureConsumer {
    package func watchedHosts(of bundle: AppBundle) -> [DomainPattern] { [] }
}

/// Examines an image while it is in memory, for what its calls and their arguments cannot tell.
package protocol ImageInspector: Sendable {
    /// Adds to the file's facts. `calls` are those of this image. Several threads call it at once.
    func inspect(_ code: CodeImage, calls: [FunctionCalls], of file: inout BundleFile) throws(InputError)
}
