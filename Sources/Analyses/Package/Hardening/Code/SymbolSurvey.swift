import CheckedBytes
import MachOFormat
import Support

/// What one image's tables say of the watched symbols. It reads them in windows, in the order that linkers write them.
struct SymbolSurvey: Sendable {
    /// The layout of `nlist`, whose 64-bit form differs only in its last field.
    private enum Record {
        static let sizeBeforeValue = 8
        static let typeOffset = 4
        /// `N_STAB`: the record is for a debugger.
        static let debuggerMask: UInt8 = 0xE0
        /// `N_OSO`: it names an object file on the machine that built the image.
        static let objectFile: UInt8 = 0x66
        static let externalFlag: UInt8 = 0x01
        static let kindMask: UInt8 = 0x0E
        static let undefined: UInt8 = 0x00
        static let preboundUndefined: UInt8 = 0x0C
    }

    /// An external symbol whose name is still to be read.
    private struct External {
        let nameOffset: UInt32
        let isImport: Bool
    }

    /// A multiple of both sizes of a record.
    private static let windowSize = 768 * Int.kibibyte
    private static let maxExternals = 4_000_000
    /// `BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM` for a weak import, which happens to be a letter.
    private static let weakImportOpcode: UInt8 = 0x41

    private(set) var imports: Set<WatchedSymbol> = []
    private(set) var exports: Set<WatchedSymbol> = []
    private(set) var objectFileCount = 0

    init(of image: MachOImage, in reader: ByteReader) throws(InputError) {
        // The loader goes by these, and an image runs even if its symbol table was emptied.
        var loaderTables: [Range<Int>] = []
        for table in [MachOImage.LinkEditTable.chainedFixups, .binds, .lazyBinds] {
            if let range = try image.range(of: table) { loaderTables.append(range) }
        }
        for range in loaderTables.sorted(by: \.lowerBound) { try searchLoaderTable(range, in: reader) }

        guard let records = try image.range(of: .symbols) else { return }
        let externals = try readRecords(records, header: image.header, in: reader)
        guard let names = try image.range(of: .strings) else { return }
        try readNames(of: externals.sorted(by: \.nameOffset), from: names, in: reader)
    }

    /// Such a table names nothing but imports, each in full.
    private mutating func searchLoaderTable(_ table: Range<Int>, in reader: ByteReader) throws(InputError) {
        for start in stride(from: table.lowerBound, to: table.upperBound, by: Self.windowSize) {
            let end = min(start + Self.windowSize + WatchedSymbol.maxNameLength, table.upperBound)
            let window = try reader.bytes(in: start..<end)
            for (symbol, name) in WatchedSymbol.storedNames where Self.contains(wholeName: name, in: window) {
                imports.insert(symbol)
            }
        }
    }

    /// A name at the very start belongs to the window before, which also holds what precedes it.
    private static func contains(wholeName name: Bytes, in window: Bytes) -> Bool {
        var next = 1
        while let offset = window.firstIndex(of: name, from: next) {
            let before = window[offset - 1]
            let endsLongerName = (before.isAlphanumeric || before == "_") && before != weakImportOpcode
            if !endsLongerName { return true }
            next = offset + 1
        }
        return false
    }

    private mutating func readRecords(
        _ table: Range<Int>, header: MachOImage.Header, in reader: ByteReader
    ) throws(InputError) -> [External] {
        let recordSize = Record.sizeBeforeValue + header.pointerSize
        var externals: [External] = []
        for start in stride(from: table.lowerBound, to: table.upperBound, by: Self.windowSize) {
            let window = try reader.bytes(in: start..<min(start + Self.windowSize, table.upperBound))
            for record in stride(from: 0, to: window.count, by: recordSize) {
                let type = window.byte(at: record + Record.typeOffset)
                if type == Record.objectFile { objectFileCount += 1 }
                guard type & Record.debuggerMask == 0, type & Record.externalFlag != 0,
                    let stored = window.littleEndian(UInt32.self, at: record)
                else { continue }
                let kind = type & Record.kindMask
                externals.append(
                    External(
                        nameOffset: header.isBigEndian ? stored.byteSwapped : stored,
                        isImport: kind == Record.undefined || kind == Record.preboundUndefined))
            }
            guard externals.count <= Self.maxExternals else {
                throw InputError("it is over the limit of 4,000,000 external symbols")
            }
        }
        return externals
    }

    /// `externals` stand in the order of their names' offsets.
    private mutating func readNames(
        of externals: [External], from table: Range<Int>, in reader: ByteReader
    ) throws(InputError) {
        var window = Bytes.empty
        var covered = 0..<0
        for external in externals {
            let start = table.lowerBound + Int(external.nameOffset)
            guard start < table.upperBound else { break }
            if !covered.contains(start) {
                covered = start..<start + Self.windowSize
                let end = min(covered.upperBound + WatchedSymbol.maxNameLength, table.upperBound)
                window = try reader.bytes(in: start..<end)
            }
            guard let symbol = WatchedSymbol(startOf: window.slice(from: start - covered.lowerBound)) else { continue }
            if external.isImport {
                imports.insert(symbol)
            } else {
                exports.insert(symbol)
            }
        }
    }
}
