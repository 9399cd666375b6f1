import Bundles
import CheckedBytes
import Components
import Extraction
import Hosts
import Redaction
import RuleEngine
import Strings
import Support

/// Lists each bundle's frameworks and statically linked SDKs, for the inventory and the SBOM.
package struct ComponentAnalysis: FeatureConsumer {
    package static func isNeeded(by settings: AuditSettings) -> Bool {
        settings.runsOtherFamily || settings.listsComponents
    }

    package init(settings: AuditSettings) {}

    package var request: FeatureRequest { FeatureRequest(wantsSDKs: true) }

    package func fileReader(for bundles: [AppBundle], budgets: InputBudgets) -> (any FileReader)? {
        ComponentVersionReader()
    }

    package func conclude(_ inspection: inout Inspection, budgets: InputBudgets) {
        for index in inspection.bundles.indices {
            inspection.bundles[index].components = ComponentList(of: inspection.bundles[index]).sorted
        }
    }
}

/// The components of one bundle, each once.
private struct ComponentList {
    private static let maxNameLength = 255

    private let catalogue = SDKCatalogue.builtIn
    private var byName: [String: Component] = [:]
    /// The SDKs that are listed as frameworks.
    private var dynamicSDKs: Set<String> = []

    init(of bundle: AppBundle) {
        var filesByFramework: [Bytes: [BundleFile]] = [:]
        var resourceBundles: Set<Bytes> = []
        var bundleVersions: [Bytes: String] = [:]
        for file in bundle.files where file.innerPath.contains(".") {
            if let place = PlaceInFramework(file.innerPath) {
                if !file.isSwiftRuntime { filesByFramework[place.name, default: []].append(file) }
            } else if file.innerPath.contains(".bundle/"), let folder = file.packagingFolders.first {
                resourceBundles.insert(folder)
                if let version = file.facts[ComponentVersion.self] { bundleVersions[folder] = version.text }
            }
        }
        for (name, files) in filesByFramework {
            addFramework(name, files: files.filter { file in !file.facts.isEmpty }.sorted(by: \.path))
        }
        for file in bundle.files.having(LinkedSDKs.self).sorted(by: \.path) {
            guard let linked = file.facts[LinkedSDKs.self] else { continue }
            for sdk in linked.sdks.values { addStatic(sdk, version: linked.versions[sdk.name]) }
            for pod in linked.unknownPods { addPod(pod.truncated(to: Self.maxNameLength)) }
        }
        // These also show an SDK whose code is encrypted.
        for folder in resourceBundles.sorted() {
            if let sdk = catalogue.sdk(owning: folder.text) { addStatic(sdk, version: bundleVersions[folder]) }
        }
    }

    var sorted: [Component] { byName.values.sorted { left, right in left.name.precedes(right.name) } }

    private mutating func addFramework(_ name: Bytes, files: [BundleFile]) {
        let folder = name.ends(with: ".dylib") ? name.text : name.text + ".framework"
        let linked = files.compactMap { file in file.facts[LinkedSDKs.self] }
        let sdk = catalogue.sdk(owning: folder) ?? linked.first?.sdk(namedLike: Bytes(folder.utf8))
        var component = Component(name: name.text.truncated(to: Self.maxNameLength), linkage: .dynamic)
        component.version =
            files.compactMap { file in file.facts[ComponentVersion.self] }.first?.text
            ?? sdk.flatMap { sdk in linked.first?.versions[sdk.name] }
        component.packageURL = sdk?.packageURL
        let references = files.flatMap { file in file.facts[FileEvidence.self]?.references ?? [] }
        let urls = references.filter { url in url.isURL && (url.urlContext > .prose || url.hasUnclearBounds) }
        component.hosts = Set(urls.map(\.host)).sorted().map(\.name)
        byName[component.name] = component
        if let sdk { dynamicSDKs.insert(sdk.name) }
    }

    private mutating func addStatic(_ sdk: SDK, version: String?) {
        guard !dynamicSDKs.contains(sdk.name) else { return }
        var component = byName[sdk.name] ?? Component(name: sdk.name, linkage: .static)
        component.version = component.version ?? version
        component.packageURL = sdk.packageURL
        byName[sdk.name] = component
    }

    /// It gets no package URL, since it may be a private pod with the name of a public one.
    private mutating func addPod(_ name: String) {
        if byName[name] == nil { byName[name] = Component(name: name, linkage: .static) }
    }
}
