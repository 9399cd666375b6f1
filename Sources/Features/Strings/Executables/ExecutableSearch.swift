import CheckedBytes
import MachOFormat
import Support

/// Searches a Mach-O's strings for endpoints, and its selectors and symbol names for signs.
struct ExecutableSearch {
    /// Brotli's built-in dictionary of web text, which is full of fragments of URLs.
    private enum BrotliDictionary {
        static let firstWords: StaticString = "timedownlifeleftbackcodedatashow"
        static let size = 122_784
    }

    /// A symbol is cut to this many bytes for reports.
    private static let maxSymbolLength = 80

    private var textSearch: TextSearch
    private var evidence = FileEvidence()
    /// Where in the file the last Brotli dictionary ends, which may be in a window that is still to come.
    private var dictionaryEnd = 0

    private init(textSearch: TextSearch) {
        self.textSearch = textSearch
    }

    static func evidence(
        in machO: MachOFile, of reader: ByteReader, with textSearch: TextSearch
    ) throws(InputError) -> FileEvidence {
        var search = ExecutableSearch(textSearch: textSearch)
        for image in machO.images {
            try search.search(image, in: reader)
        }
        var evidence = search.evidence
        evidence.references = try search.textSearch.allReferences()
        return evidence
    }

    private mutating func search(_ image: MachOImage, in reader: ByteReader) throws(InputError) {
        for part in ImagePart.all(in: image) {
            try reader.forEachWindow(in: part.range) { window in
                search(window, holding: part.content)
            }
        }
    }

    private mutating func search(_ window: Window, holding content: ImagePart.Content) {
        switch content {
        case .text(let syntax):
            searchText(in: window, syntax: syntax)
            if syntax == .cStrings {
                matchMarkers(in: window.bytes)
            }
        case .wideText:
            textSearch.search(window.bytes, encoding: .utf16LittleEndian, syntax: .cStrings)
        case .selectors:
            matchNames(in: window.bytes, against: .selectors)
        case .symbols:
            matchNames(in: window.bytes, against: .symbols)
        }
    }

    /// Searches what the window owns, apart from any Brotli dictionary.
    private mutating func searchText(in window: Window, syntax: Syntax) {
        var rest = rangeAfterDictionary(in: window)
        while syntax == .binary,
            let dictionaryStart = window.bytes.firstIndex(of: BrotliDictionary.firstWords, from: rest.lowerBound),
            rest.contains(dictionaryStart)
        {
            textSearch.search(window.bytes, syntax: syntax, owned: rest.lowerBound..<dictionaryStart)
            dictionaryEnd = window.fileOffset + dictionaryStart + BrotliDictionary.size
            rest = rangeAfterDictionary(in: window)
        }
        textSearch.search(window.bytes, syntax: syntax, owned: rest)
    }

    private func rangeAfterDictionary(in window: Window) -> Range<Int> {
        let endInWindow = dictionaryEnd - window.fileOffset
        return (endInWindow..<Int.max).clamped(to: window.owned)
    }

    private mutating func matchMarkers(in strings: Bytes) {
        for marker in IndicatorString.all where strings.contains(marker.text) {
            note(marker.indicator, symbol: marker.symbol)
        }
    }

    private mutating func matchNames(in names: Bytes, against table: IndicatorTable) {
        var scanner = NameScanner()
        while let name = scanner.nextName(in: names) {
            guard let indicator = table.indicator(ofName: name, in: names) else { continue }
            note(indicator, symbol: names.slice(name).slice(to: Self.maxSymbolLength).text)
        }
    }

    /// Keeps the first use of each sign.
    private mutating func note(_ indicator: APIIndicator, symbol: @autoclosure () -> String) {
        guard !evidence.shows(indicator) else { return }
        evidence.indicators.append(IndicatorUse(indicator: indicator, symbol: symbol(), file: textSearch.file))
    }
}
