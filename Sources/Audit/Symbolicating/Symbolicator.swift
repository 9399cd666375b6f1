import Bundles
import CheckedBytes
import DWARF
import Files
import LoadedCode
import MachOFormat
import Support
import Symbols
import Unpacker

/// Finds the function names and the source lines of places in an app's code.
package struct Symbolicator {
    private var symbols: DebugSymbols
    private let inspection: Inspection
    package private(set) var warnings: [InputError] = []

    /// `given` are the dSYMs that the user named, which come before the input's own.
    package init(for inspection: Inspection, given: DebugSymbols) {
        self.inspection = inspection
        symbols = given
        guard !given.slices.isEmpty, !inspection.bundles.isEmpty else { return }
        if !executables.contains(where: { _, uuids in uuids.contains(where: given.slices.keys.contains) }) {
            let message = """
                no dSYM in \(given.paths.listed()) has the UUID of any of its executables, so there are no source \
                lines. Pass the dSYMs of this same build
                """
            warnings.append(InputError(message))
        }
    }

    /// Whether there is any dSYM to look in.
    package var isUseful: Bool { !symbols.slices.isEmpty || inspection.facts[BundledDebugSymbols.self] != nil }

    /// The UUIDs of the arm64 slices, which are the only ones whose code is read.
    private var executables: [(file: String, uuids: [Bytes])] {
        inspection.bundles.flatMap { bundle in bundle.executables(includingLinked: false) }.map { file, symbols in
            (file.name, symbols.images.filter { image in image.header.cpuType == .arm64 }.compactMap(\.uuid))
        }
    }

    package mutating func sources(of locations: [Location]) -> [Location: SourcePlace] {
        let wanted = Dictionary(grouping: locations.filter { location in location.address != nil }, by: \.file)
        guard !wanted.isEmpty else { return [:] }
        if let bundled = inspection.facts[BundledDebugSymbols.self] {
            let known = symbols.warnings.count
            symbols.add(bundled.members, of: bundled.container)
            warnings += symbols.warnings.dropFirst(known)
        }
        var found: [Location: SourcePlace] = [:]
        // An address does not say which of several slices it is in.
        for (file, uuids) in executables where uuids.count == 1 {
            guard let locations = wanted[file], let slice = symbols.slices[uuids[0]] else { continue }
            do {
                try read(slice, for: locations, into: &found)
            } catch {
                warnings.append(DebugSymbols.warning(about: slice.name, error))
            }
        }
        return found
    }

    /// The names go in first, so that they are kept if the lines are damaged.
    private func read(
        _ slice: DebugSymbols.Slice, for locations: [Location], into found: inout [Location: SourcePlace]
    ) throws(InputError) {
        let image = DebugImage(slice.image, in: try slice.container.reader(for: slice.member))
        let addresses = locations.compactMap(\.address)
        let names = try image.symbols(at: addresses)
        for (location, address) in zip(locations, addresses) {
            found[location] = SourcePlace(function: names[address]?.functionName)
        }
        let lines = try image.lines(at: addresses)
        var pathsInCheckout: [String: String?] = [:]
        for (location, address) in zip(locations, addresses) {
            let frames = lines[address] ?? []
            // Code that was inlined from a system's header is of no use to the reader, and its caller is.
            let inCheckout = frames.lazy.compactMap { frame -> Location? in
                let path = pathsInCheckout[frame.path] ?? Self.pathInCheckout(of: frame.path)
                pathsInCheckout[frame.path] = path
                return path.map { path in .line(frame.number, file: path) }
            }
            // The rest of a build's path holds a person's name.
            let byName = frames.first.map { frame in Location.line(frame.number, file: frame.path.lastPathComponent) }
            found[location]?.line = Array(inCheckout).first ?? byName
        }
    }

    /// The longest tail of the path that is a file under the working directory.
    private static func pathInCheckout(of path: String) -> String? {
        var parts: [String] = []
        for part in path.components(separatedBy: "/") where !part.isEmpty && part != "." {
            if part == ".." { _ = parts.popLast() } else { parts.append(part) }
        }
        let tails = parts.indices.lazy.map { start in parts[start...].joined(separator: "/") }
        return tails.first { tail in FileStatus(Path(tail))?.kind == .file }
    }
}
