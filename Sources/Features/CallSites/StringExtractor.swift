import CallTracing
import CheckedBytes
import LoadedCode
import MachOFormat
import Support
import Symbols

/// A string that only the machine code shows, or a URL whose use it shows.
package struct StringInCode: Sendable {
    /// A call that makes a URL or a request of the string.
    package struct Use: Sendable {
        package let call: String
        package let function: String?
        package let address: UInt64
    }

    package let text: String
    package var use: Use?
}

/// Rebuilds the small strings that Swift keeps inside instructions, and finds the calls that unencrypted URLs reach.
package enum StringExtractor {
    package struct ScanOptions {
        /// Whether the file has an unencrypted URL among its strings.
        let hasUnencryptedURLs: Bool
        /// Whether a bare host name is of interest too.
        let wantsHostNames: Bool

        package init(hasUnencryptedURLs: Bool, wantsHostNames: Bool) {
            self.hasUnencryptedURLs = hasUnencryptedURLs
            self.wantsHostNames = wantsHostNames
        }
    }

    /// Embedded Swift leaves no section or import to recognise it by, but a pass over this little code costs nothing.
    private static let smallCodeSize = 256 * Int.kibibyte

    /// The pieces into which `http://`, `https://`, `ws://` and `wss://` fall.
    private static let piecesOfURLs = ConstantFilter(isPieceOfURL)
    private static let piecesOfURLsAndHosts = ConstantFilter { first, second in
        let endsLabel = first.isAlphanumeric && second == "."
        let startsLabel = first == "." && second.isAlphanumeric
        return endsLabel || startsLabel || isPieceOfURL(first, second)
    }

    private static let table = QueryTable(APICatalogue.builtIn["URL constructors"].map { api in CallQuery(api) })

    /// It throws if the image may have such strings, and does not say where its functions start.
    package static func strings(in code: CodeImage, options: ScanOptions) throws(InputError) -> [StringInCode] {
        let image = code.image
        let loadsURLs =
            options.hasUnencryptedURLs
            && (!image.importSlots(matching: table.functions).isEmpty
                || !image.selectorSlots(matching: table.selectors).isEmpty)
        let urls = loadsURLs ? Set(image.addresses(leadingTo: image.cStrings(where: \.isUnencryptedURL)).keys) : []

        let codeSize = image.space.regions.filter(\.holdsCode).reduce(0) { sum, region in sum + region.bytes.count }
        var constants: ConstantFilter?
        if image.hasSwift || codeSize <= smallCodeSize {
            constants = options.wantsHostNames ? piecesOfURLsAndHosts : piecesOfURLs
        }
        // Code that does not say where its functions start is no gap, if it builds none of the constants.
        guard
            !urls.isEmpty
                || constants.map({ filter in image.hasFunctionStarts || image.mayBuild(anyOf: filter) }) == true
        else { return [] }

        let context = try code.context(watching: WatchedCalls(table, in: image, symbols: FileSymbols()))
        let search = SinkSearch(for: URLSinks(watched: context.watched, reader: context.reader), in: context)
        search.run(
            from: context.references.functions(holding: context.references.references(to: urls, constants: constants)))
        code.noteUnfollowed(in: search)

        let used = search.trees(isOutlined: context.callers.isOutlined).flatMap { tree in
            tree.hits.map { hit in
                let function = image.name(ofFunctionAt: tree.function.lowerBound)
                let use = StringInCode.Use(call: hit.event.name.readableName, function: function, address: hit.address)
                return StringInCode(text: hit.event.payload.text, use: use)
            }
        }
        return used + context.tracer.smallStrings.sorted().map { bytes in StringInCode(text: bytes.text) }
    }

    private static func isPieceOfURL(_ first: UInt8, _ second: UInt8) -> Bool {
        (first == ":" && second == "/") || (first == "s" && second == ":")
    }
}

/// The calls that receive an unencrypted URL, or a string that begins with one.
private struct URLSinks: Sinks {
    typealias Payload = Bytes

    let mode = Tracer.Mode.strings
    let watched: WatchedCalls
    let reader: ArgumentReader

    func events(at call: Call, in machine: Machine) -> [Event] {
        watched.rows(of: call).flatMap { row -> [Event] in
            let api = watched.table.rows[row].api
            guard let index = api.signature.index(of: "url"),
                let readings = reader.arguments(of: call, to: api, in: machine)
            else { return [] }
            return readings[index].values.compactMap { value in
                guard case .text(let url, _) = value, url.isUnencryptedURL else { return nil }
                return Event(sink: row, name: call.name, payload: url)
            }
        }
    }
}

extension Bytes {
    fileprivate var isUnencryptedURL: Bool { startsIgnoringCase(with: "http://") || startsIgnoringCase(with: "ws://") }
}
