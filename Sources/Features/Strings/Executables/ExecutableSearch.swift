import CheckedBytes
import MachOFormat
import Support
import Symbols

/// Searches a Mach-O's strings for endpoints, and hands its names to a `SymbolReader` on the way.
struct ExecutableSearch {
    /// Brotli's built-in dictionary of web text, which is full of fragments of URLs.
    private enum BrotliDictionary {
        static let firstWords: StaticString = "timedownlifeleftbackcodedatashow"
        static let size = 122_784
    }

    private var textSearch: TextSearch
    private var names: SymbolReader
    /// Where in the file the last Brotli dictionary ends, which may be in a window that is still to come.
    private var dictionaryEnd = 0

    init(textSearch: TextSearch, names: SymbolReader) {
        self.textSearch = textSearch
        self.names = names
    }

    mutating func run(on machO: MachOFile, in reader: ByteReader) throws(InputError) -> (FileEvidence, FileSymbols) {
        for image in machO.images {
            names.start(image)
            for part in ImagePart.all(in: image) {
                try reader.forEachWindow(in: part.range) { window in search(window, holding: part.content) }
            }
            try names.readTables(of: image, in: reader)
        }
        var evidence = FileEvidence()
        evidence.references = try textSearch.allReferences()
        return (evidence, try names.finish())
    }

    private mutating func search(_ window: FileWindow, holding content: ImagePart.Content) {
        switch content {
        case .text(let syntax):
            searchText(in: window, syntax: syntax)
            if syntax == .cStrings {
                names.readCStrings(in: window)
            }
        case .wideText:
            textSearch.search(window.bytes, encoding: .utf16LittleEndian, syntax: .cStrings)
        case .selectors:
            names.readSelectors(in: window)
        }
    }

    /// Searches what the window owns, apart from any Brotli dictionary.
    private mutating func searchText(in window: FileWindow, syntax: Syntax) {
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

    private func rangeAfterDictionary(in window: FileWindow) -> Range<Int> {
        let endInWindow = dictionaryEnd - window.fileOffset
        return (endInWindow..<Int.max).clamped(to: window.owned)
    }
}
