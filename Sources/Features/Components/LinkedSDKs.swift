import Bundles
import CheckedBytes
import LoadedCode
import MachOFormat
import Support

/// The SDKs whose code is inside one executable, and where it lies.
package struct LinkedSDKs: Sendable {
    /// CocoaPods adds an empty class with this prefix to each pod that it builds.
    private static let podClassPrefix: StaticString = "PodsDummy_"
    private static let maxUnknownPods = 500
    private static let maxVersionLength = 24

    /// By name.
    package private(set) var sdks: [String: SDK] = [:]
    package private(set) var versions: [String: String] = [:]
    /// The pods that sdks.yaml does not list. They may be the app's own.
    package private(set) var unknownPods: Set<String> = []
    private(set) var spans: [Ownership.Span] = []
    /// The Swift modules of the image that are an SDK's.
    private(set) var modules: [Bytes: SDK] = [:]

    package init(in image: LoadedImage) {
        let catalogue = SDKCatalogue.builtIn
        let types = SwiftType.all(in: image)
        for type in types {
            guard let sdk = catalogue.byModule[type.module] ?? catalogue.byType[type.module]?[type.name] else {
                continue
            }
            modules[Bytes(type.module)] = sdk
            sdks[sdk.name] = sdk
        }
        ObjectiveCMetadata.forEachClass(in: image) { name, _ in noteClass(named: name, in: catalogue) }
        image.symbols.forEach(mayMatch: catalogue.bySymbol.patterns) { name, _ in
            for sdk in catalogue.bySymbol.rows(matching: name) { sdks[sdk.name] = sdk }
        }
        for region in image.space.regions where region.section.holdsCStrings && region.section.name == "__cstring" {
            noteStrings(in: region.bytes, of: catalogue)
        }
        if !sdks.isEmpty { spans = FunctionOwners(in: image, types: types, of: self).spans }
    }

    private mutating func noteClass(named name: Bytes, in catalogue: SDKCatalogue) {
        // Before Swift 4.2 there were no descriptors of today's form, but each class had its module in its name.
        let module = SwiftName.module(of: name)
        var sdk = catalogue.byClass[name] ?? module.flatMap { module in catalogue.byModule[module] }
        if let module, let sdk { modules[Bytes(module)] = sdk }
        if name.starts(with: Self.podClassPrefix) {
            let pod = name.slice(from: Self.podClassPrefix.utf8CodeUnitCount)
            sdk = catalogue.byPod[pod]
            let isAppTarget = pod.equals("Pods") || pod.starts(with: "Pods_")
            if sdk == nil, !isAppTarget, unknownPods.count < Self.maxUnknownPods { unknownPods.insert(pod.text) }
        }
        if let sdk { sdks[sdk.name] = sdk }
    }

    private mutating func noteStrings(in section: Bytes, of catalogue: SDKCatalogue) {
        var start = 0
        while let end = section.firstIndex(of: UInt8(0), from: start) {
            let text = section.slice(from: start, to: end)
            start = end + 1
            for (sdk, versionStart) in catalogue.byString.rows(matching: text) {
                guard let versionStart else {
                    sdks[sdk.name] = sdk
                    continue
                }
                let version = text.slice(from: versionStart).slice(to: Self.maxVersionLength).prefix { byte in
                    byte.isAlphanumeric || byte == "."
                }
                guard version.first?.isDigit == true, version.contains(UInt8(ascii: ".")) else { continue }
                versions[sdk.name] = versions[sdk.name] ?? String(decoding: version, as: UTF8.self)
            }
        }
    }
}
