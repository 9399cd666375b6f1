import Bundles
import MachOFormat
import RuleEngine
import Signing
import Support
import Symbols

/// All that a check of hardening may look at.
struct HardeningContext {
    /// One of the bundle's own executables or libraries.
    struct Code {
        let file: BundleFile
        let images: [ImageSymbols]
        let isForSimulator: Bool
    }

    let bundle: AppBundle
    /// In the order of their paths. A framework counts for the bundle that holds it, and not for each that links it.
    let code: [Code]

    init(_ bundle: AppBundle) {
        self.bundle = bundle
        let isSimulatorBuild = bundle.signingIdentity.distribution == .simulator
        code = bundle.executables(includingLinked: false).filter { file, _ in !file.isApplesRuntime }.map {
            file, symbols in
            let (images, isForSimulator) = symbols.loadedImages(on: bundle.target.platform)
            return Code(file: file, images: images, isForSimulator: isForSimulator || isSimulatorBuild)
        }
    }
}

extension ImageSymbols {
    fileprivate var architecture: String {
        switch header.cpuType {
        case .arm: "32-bit ARM"
        case .arm64: "arm64"
        case .arm64With32BitPointers: "arm64_32"
        case .x86: "i386"
        case .x64: "x86_64"
        default: "processor \(header.cpuType.rawValue)"
        }
    }
}

extension HardeningContext.Code {
    func evidenceItem(_ text: String) -> Evidence { .symbol(text, at: .file(file.name)) }

    /// Such as "no MH_PIE in arm64". Nil unless some slice has the fault.
    func evidenceItem(_ fault: String, where hasFault: (ImageSymbols) -> Bool) -> Evidence? {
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
