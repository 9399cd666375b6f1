import Bundles
import CheckedBytes
import MachOFormat
import Support

/// A symbol or a selector that an executable has.
package struct CodeName: Hashable, Sendable {
    package enum Kind: Sendable {
        case imported, defined, selector
    }

    private static let maxShownLength = 80

    package let kind: Kind
    /// A symbol is without its first underscore.
    package let bytes: Bytes

    /// As the file stores it, cut to a length that suits a report.
    package var shown: String { String(((kind == .selector ? "" : "_") + bytes.text).prefix(Self.maxShownLength)) }
}

/// What the headers and the tables of names say about one slice of an executable.
package struct ImageSymbols: Sendable {
    private static let simulators: [MachOImage.BuildPlatform?] = [
        .iOSSimulator, .tvOSSimulator, .watchOSSimulator, .visionOSSimulator,
    ]

    package let header: MachOImage.Header
    package let uuid: Bytes?
    /// The bytes of its instructions.
    package let codeSize: Int
    /// Older simulator builds state the device's platform, and only their processor tells.
    package let statesSimulator: Bool
    private let linksSwift: Bool

    /// Only the names that some pattern of the `NameFilter` matches.
    package internal(set) var names: [CodeName] = []
    package internal(set) var indicators: Set<APIIndicator> = []
    /// The number of `N_OSO` entries, each of which names an object file for a debugger.
    package internal(set) var objectFileCount = 0
    /// Why the symbol records could not be read. The names are still searched.
    package internal(set) var damage: InputError?

    init(_ image: MachOImage) {
        header = image.header
        uuid = image.uuid
        codeSize = image.sections.filter(\.holdsCode).reduce(0) { size, section in size + section.range.count }
        statesSimulator = Self.simulators.contains(image.build?.knownPlatform)
        linksSwift =
            image.sections.contains { section in section.name.hasPrefix("__swift") }
            || image.libraries.contains { library in library.hasSuffix("/libswiftCore.dylib") }
    }

    package var hasSwift: Bool { linksSwift || indicators.contains(.swiftRuntime) }

    /// An object file or a dSYM never runs.
    var isLoadable: Bool { [.executable, .dynamicLibrary, .bundle].contains(header.fileType) }
}

/// The symbols of one executable.
package struct FileSymbols: Sendable {
    package internal(set) var images: [ImageSymbols] = []
    /// The first use of each indicator.
    package private(set) var indicators: [IndicatorUse] = []
    /// Whether it is the engine of a cross-platform framework, which imports all that any app could use.
    package private(set) var isEngine = false
    /// Whether it is such an engine, or one of Apple's libraries for Swift.
    package private(set) var isRuntime = false

    package init() {}

    package func shows(_ indicator: APIIndicator) -> Bool {
        indicators.contains { use in use.indicator == indicator }
    }

    /// Whether some slice has one of these symbols or selectors, which must have been asked for.
    package func has(anyOf wanted: [String]) -> Bool {
        images.contains { image in
            image.names.contains { name in wanted.contains { text in name.bytes.elementsEqual(text.utf8) } }
        }
    }

    /// The slices that a device loads. If there is none, it is all that are code, and `isForSimulator` is true.
    package func loadedImages(on platform: Platform) -> (images: [ImageSymbols], isForSimulator: Bool) {
        let code = images.filter(\.isLoadable)
        let forDevices = code.filter { image in
            let isForIntel = image.header.cpuType == .x86 || image.header.cpuType == .x64
            return !image.statesSimulator && (platform == .macOS || !isForIntel)
        }
        return forDevices.isEmpty ? (code, true) : (forDevices, false)
    }

    mutating func add(_ use: IndicatorUse) {
        if !shows(use.indicator) { indicators.append(use) }
    }

    /// A runtime imports all that any app could use, which says nothing about this app.
    mutating func dropIndicatorsOfRuntime(_ file: BundleFile) {
        if file.path.contains("/Flutter.framework/") || file.path.contains("/FlutterMacOS.framework/") {
            (isEngine, isRuntime) = (true, true)
            indicators = [IndicatorUse(indicator: .stack(.flutter), symbol: "Flutter.framework", file: file.name)]
        } else if file.isSwiftRuntime {
            (indicators, isRuntime) = ([], true)
        }
    }
}

extension AppBundle {
    /// The executables that the bundle holds, and optionally the frameworks of an enclosing bundle that it links.
    /// They are in the order of their paths.
    package func executables(includingLinked: Bool) -> [(file: BundleFile, symbols: FileSymbols)] {
        let all = (files.having(FileSymbols.self) + (includingLinked ? borrowedFiles : [])).compactMap { file in
            file.facts[FileSymbols.self].map { symbols in (file: file, symbols: symbols) }
        }
        return all.sorted(by: \.file.path)
    }
}
