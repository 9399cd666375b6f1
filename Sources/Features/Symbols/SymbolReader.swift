import Bundles
import CheckedBytes
import MachOFormat
import Support

/// Reads the names of one executable. The search for strings hands it the sections, so that a file which is streamed
/// is read from front to back once.
package struct SymbolReader {
    /// The layout of `nlist`, whose 64-bit form differs only in its last field.
    private enum Record {
        static let sizeBeforeValue = 8
        static let typeOffset = 4
        /// `N_OSO`.
        static let objectFile: UInt8 = 0x66
        /// `N_STAB`, `N_TYPE` and `N_EXT`.
        static let kindMask: UInt8 = 0xEF
        static let undefinedExternal: UInt8 = 0x01
        static let preboundExternal: UInt8 = 0x0D
    }

    /// A multiple of both sizes of a record.
    private static let recordsWindowSize = 768 * Int.kibibyte
    private static let maxImports = 4_000_000
    private static let maxNames = 20_000
    private static let maxNameLength = 512

    private let filter: NameFilter
    private let file: BundleFile
    private var symbols = FileSymbols()
    private var keptNames: Set<CodeName> = []
    private var isOverLimit = false

    package init(filter: NameFilter, file: BundleFile) {
        self.filter = filter
        self.file = file
    }

    package func finish() throws(InputError) -> FileSymbols {
        guard !isOverLimit else { throw InputError("it is over the limit of 20,000 symbols that rules ask about") }
        var result = symbols
        result.dropIndicatorsOfRuntime(file)
        return result
    }

    /// What is read from here on belongs to this slice.
    package mutating func start(_ image: MachOImage) {
        symbols.images.append(ImageSymbols(image))
        keptNames = []
    }

    package mutating func readSelectors(in window: FileWindow) {
        var scanner = NameScanner()
        while let name = scanner.nextName(in: window.bytes) {
            if window.owned.contains(name.lowerBound) { note(window.bytes.slice(name), as: .selector) }
        }
    }

    package mutating func readCStrings(in window: FileWindow) {
        for definition in APIIndicator.Definition.all {
            for text in definition.strings where window.bytes.firstIndex(of: text) != nil {
                note(definition.indicator, shownAs: String(text.text.prefix { character in character != "\0" }))
            }
        }
    }

    /// The loader binds what its own tables name, so an image runs even if its symbol table was emptied.
    package mutating func readTables(of image: MachOImage, in reader: ByteReader) throws(InputError) {
        let strings = try? image.range(of: .strings)
        var end = 0
        for table in image.symbolTables.sorted(by: \.lowerBound) where table != strings {
            // Tables that overlap must not multiply the work.
            let unread = table.clamped(to: end..<Int.max)
            end = max(end, table.upperBound)
            try reader.forEachWindow(in: unread) { window in readNames(in: window, as: .imported) }
        }
        let importOffsets = try readRecords(of: image, in: reader)
        guard let strings else { return }
        // Without records, nothing says that a name is not an import.
        let hasRecords = (try? image.range(of: .symbols))?.isEmpty == false
        var remaining = importOffsets[...]
        try reader.forEachWindow(in: strings) { window in
            let windowStart = window.fileOffset - strings.lowerBound
            while let offset = remaining.first, offset - windowStart < window.owned.upperBound {
                remaining.removeFirst()
                let rest = window.bytes.slice(from: offset - windowStart).slice(to: Self.maxNameLength)
                noteSymbol(rest.slice(to: rest.firstIndex(of: 0) ?? rest.count), as: .imported)
            }
            readNames(in: window, as: hasRecords ? .defined : .imported)
        }
    }

    /// Returns where the names of the imports start in the string table, in rising order.
    private mutating func readRecords(of image: MachOImage, in reader: ByteReader) throws(InputError) -> [Int] {
        let current = symbols.images.count - 1
        let table: Range<Int>
        do {
            _ = try image.range(of: .strings)
            table = try image.range(of: .symbols) ?? 0..<0
        } catch {
            symbols.images[current].damage = error
            return []
        }
        let recordSize = Record.sizeBeforeValue + image.header.pointerSize
        var offsets: [Int] = []
        var objectFileCount = 0
        for start in stride(from: table.lowerBound, to: table.upperBound, by: Self.recordsWindowSize) {
            let window = try reader.bytes(in: start..<min(start + Self.recordsWindowSize, table.upperBound))
            for record in stride(from: 0, to: window.count, by: recordSize) {
                let type = window.byte(at: record + Record.typeOffset)
                if type == Record.objectFile { objectFileCount += 1 }
                let kind = type & Record.kindMask
                guard kind == Record.undefinedExternal || kind == Record.preboundExternal,
                    let stored = window.littleEndian(UInt32.self, at: record)
                else { continue }
                offsets.append(Int(image.header.isBigEndian ? stored.byteSwapped : stored))
            }
            guard offsets.count <= Self.maxImports else {
                throw InputError("it is over the limit of 4,000,000 imports")
            }
        }
        symbols.images[current].objectFileCount = objectFileCount
        return offsets.sorted()
    }

    private mutating func readNames(in window: FileWindow, as kind: CodeName.Kind) {
        var scanner = NameScanner()
        while let name = scanner.nextName(in: window.bytes) {
            if window.owned.contains(name.lowerBound) { noteSymbol(window.bytes.slice(name), as: kind) }
        }
    }

    private mutating func noteSymbol(_ stored: Bytes, as kind: CodeName.Kind) {
        if stored.starts(with: "_") { note(stored.slice(from: 1), as: kind) }
    }

    private mutating func note(_ bytes: Bytes, as kind: CodeName.Kind) {
        let rows = kind == .selector ? filter.selectors.rows(matching: bytes) : filter.symbols.rows(matching: bytes)
        guard !rows.isEmpty else { return }
        let name = CodeName(kind: kind, bytes: Bytes(bytes.slice(to: Self.maxNameLength)))
        for row in rows {
            if let indicator = row.indicator {
                if kind == .imported || !row.needsImport { note(indicator, shownAs: name.shown) }
            } else {
                keep(name)
            }
        }
    }

    private mutating func keep(_ name: CodeName) {
        // The string table names the imports a second time.
        let isImport = name.kind == .defined && keptNames.contains(CodeName(kind: .imported, bytes: name.bytes))
        guard !isImport, !isOverLimit, keptNames.insert(name).inserted else { return }
        isOverLimit = keptNames.count > Self.maxNames
        symbols.images[symbols.images.count - 1].names.append(name)
    }

    private mutating func note(_ indicator: APIIndicator, shownAs symbol: @autoclosure () -> String) {
        guard symbols.images[symbols.images.count - 1].indicators.insert(indicator).inserted else { return }
        symbols.add(IndicatorUse(indicator: indicator, symbol: symbol(), file: file.name))
    }
}
