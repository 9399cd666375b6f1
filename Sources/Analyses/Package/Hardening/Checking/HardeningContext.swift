import Bundles
import RuleEngine
import Signing
import Support

/// All that a check of hardening may look at.
struct HardeningContext {
    /// One of the bundle's own executables or libraries.
    struct Code {
        let file: BundleFile
        let images: [ImageTraits]
        let isForSimulator: Bool
    }

    let bundle: AppBundle
    /// In the order of their paths. A framework counts for the bundle that holds it, and not for each that links it.
    let code: [Code]

    init(_ bundle: AppBundle) {
        self.bundle = bundle
        let isSimulatorBuild = bundle.signingIdentity.distribution == .simulator
        let isForMac = bundle.target.platform == .macOS
        let unsorted = bundle.files.compactMap { file -> Code? in
            guard let images = file.facts[CodeTraits.self]?.images else { return nil }
            // A framework may ship with slices for the simulator, which no device loads.
            let forDevices = images.filter { image in !image.statesSimulator && (isForMac || !image.isForIntel) }
            if forDevices.isEmpty { return Code(file: file, images: images, isForSimulator: true) }
            return Code(file: file, images: forDevices, isForSimulator: isSimulatorBuild)
        }
        code = unsorted.sorted(by: \.file.path)
    }

    /// One exhibit for each file and each of the symbols that it imports.
    func imports(of symbols: [WatchedSymbol]) -> [Evidence] {
        code.flatMap { code in
            symbols.filter { symbol in code.images.contains { image in image.symbols.imports.contains(symbol) } }
                .map { symbol in code.evidenceItem(symbol.rawValue) }
        }
    }
}

extension HardeningContext.Code {
    func evidenceItem(_ text: String) -> Evidence { .symbol(text, at: .file(file.name)) }

    /// Such as "no MH_PIE in arm64". Nil unless some slice has the fault.
    func evidenceItem(_ fault: String, where hasFault: (ImageTraits) -> Bool) -> Evidence? {
        let architectures = images.filter(hasFault).map(\.architecture).uniqued()
        return architectures.isEmpty ? nil : evidenceItem("\(fault) in \(architectures.listed())")
    }
}

extension [Evidence] {
    private static let maxNames = 3

    /// One observation for all the files that share a fault, or none. `message` gets their names.
    func observedTogether(message: (_ files: String) -> Message) -> [Observation] {
        guard let first else { return [] }
        let names = map(\.origin).uniqued().map(\.lastPathComponent).listed(limit: Self.maxNames)
        return [Observation(location: .file(first.origin), message: message(names), evidence: self)]
    }
}
