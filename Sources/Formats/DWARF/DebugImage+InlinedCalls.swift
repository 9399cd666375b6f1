import CheckedBytes
import Support

/// Reads `__debug_info`, for each unit's line program and for the calls that were inlined at its addresses.
extension DebugImage {
    private typealias Abbreviations = [UInt64: EntryReader.Abbreviation]

    private static let subprogramTag: UInt64 = 0x2E
    private static let inlinedSubroutineTag: UInt64 = 0x1D
    /// A unit's own entry ends within this many bytes, and so does a list of ranges.
    private static let headSize = 16 * Int.kibibyte
    private static let maxAbbreviationsSize = Int.mebibyte
    private static let maxInlinedCalls = 200_000
    private static let maxAddresses = 2_000_000
    /// What precedes the addresses in a table of `__debug_addr`.
    private static let addressTableHeaderSize = 8

    func readInlinedCalls(of units: inout [CompileUnit]) throws(InputError) {
        var heads: [EntryReader] = []
        for unit in units {
            heads.append(try EntryReader(Bytes(bytes(of: "__debug_info", at: unit.offset, count: Self.headSize))))
        }
        var tables: [Int: Abbreviations] = [:]
        for offset in Set(heads.map(\.abbreviationsOffset)).sorted() {
            let table = try bytes(of: "__debug_abbrev", at: offset, count: Self.maxAbbreviationsSize)
            tables[offset] = try EntryReader.abbreviations(in: table)
        }
        let abbreviations = heads.map { head in tables[head.abbreviationsOffset] ?? [:] }
        var addressCount = 0
        for index in units.indices {
            try readOwnEntry(of: &units[index], from: &heads[index], using: abbreviations[index])
            addressCount += units[index].addressTable.count
            try check(addressCount, atMost: Self.maxAddresses)
        }
        var callCount = 0
        for index in units.indices {
            try readFunctions(of: &units[index], using: abbreviations[index])
            callCount += units[index].inlinedCalls.count
            try check(callCount, atMost: Self.maxInlinedCalls)
        }
        for index in units.indices {
            let calls = units[index].inlinedCalls
            for call in calls.indices.sorted(by: { call in calls[call].rangeList ?? 0 }) {
                guard let offset = calls[call].rangeList else { continue }
                units[index].inlinedCalls[call].ranges = try ranges(at: offset, of: units[index])
            }
        }
    }

    private func check(_ count: Int, atMost limit: Int) throws(InputError) {
        guard count <= limit else { throw InputError("it has too many inlined calls or addresses to read") }
    }

    private func readOwnEntry(
        of unit: inout CompileUnit, from entries: inout EntryReader, using abbreviations: Abbreviations
    ) throws(InputError) {
        let values = try entries.next(using: abbreviations, work: work)?.values ?? [:]
        unit.version = entries.version
        unit.lineProgram = values[.lineProgram]?.integer
        unit.directory = values[.directory]?.text(indexBase: values[.stringIndexBase]?.integer)
        if let base = values[.addressBase]?.integer, base >= Self.addressTableHeaderSize {
            let table = try self.unit(of: "__debug_addr", at: base - Self.addressTableHeaderSize)
            unit.addressTable = stride(from: Self.addressTableHeaderSize, to: table.count, by: 8).compactMap { offset in
                table.littleEndian(UInt64.self, at: offset)
            }
        }
        unit.baseAddress = unit.address(values[.lowPC]) ?? 0
    }

    private func readFunctions(of unit: inout CompileUnit, using abbreviations: Abbreviations) throws(InputError) {
        var entries = try EntryReader(self.unit(of: "__debug_info", at: unit.offset))
        var depthOfFunction: Int?
        while let entry = try entries.next(using: abbreviations, work: work) {
            if let depth = depthOfFunction, entry.depth <= depth { depthOfFunction = nil }
            if entry.tag == Self.subprogramTag, let range = unit.range(of: entry), unit.hasAddress(in: range) {
                depthOfFunction = depthOfFunction ?? entry.depth
            } else if entry.tag == Self.inlinedSubroutineTag, depthOfFunction != nil {
                let caller = Place(
                    file: entry.values[.callFile]?.integer ?? 0, line: entry.values[.callLine]?.integer ?? 0)
                let call = CompileUnit.InlinedCall(
                    caller: caller, ranges: [unit.range(of: entry)].compactMap(\.self),
                    rangeList: entry.values[.ranges]?.integer)
                if call.rangeList != nil || call.ranges.contains(where: unit.hasAddress) {
                    unit.inlinedCalls.append(call)
                    try check(unit.inlinedCalls.count, atMost: Self.maxInlinedCalls)
                }
            }
        }
    }

    /// Only the ranges that hold some of the unit's addresses.
    private func ranges(at offset: Int, of unit: CompileUnit) throws(InputError) -> [Range<UInt64>] {
        let section = unit.version < 5 ? "__debug_ranges" : "__debug_rnglists"
        var cursor = ByteCursor(try bytes(of: section, at: offset, count: Self.headSize), of: "a list of ranges")
        var base = unit.baseAddress
        var found: [Range<UInt64>] = []
        while !cursor.isAtEnd,
            let (start, end) = unit.version < 5
                ? try cursor.oldRange(base: &base) : try cursor.range(base: &base, of: unit)
        {
            if start < end, unit.hasAddress(in: start..<end) { found.append(start..<end) }
        }
        return found
    }
}

extension CompileUnit {
    fileprivate func address(_ value: FormValue?) -> UInt64? {
        switch value {
        case .address(let address): address
        case .addressIndex(let index): index < addressTable.count ? addressTable[Int(index)] : nil
        default: nil
        }
    }

    /// From DWARF 4 on, the end is usually given as a length.
    fileprivate func range(of entry: EntryReader.Entry) -> Range<UInt64>? {
        guard let start = address(entry.values[.lowPC]) else { return nil }
        let high = entry.values[.highPC]
        guard let end = address(high) ?? high?.integer.map({ length in start &+ UInt64(length) }), start < end else {
            return nil
        }
        return start..<end
    }

    fileprivate func hasAddress(in range: Range<UInt64>) -> Bool {
        let first = addresses.partitionPoint { address in address >= range.lowerBound }
        return first < addresses.count && range.contains(addresses[first])
    }
}

/// Each reads one entry of a list of ranges. It is nil at the end of the list, and empty if it only sets the base.
extension ByteCursor {
    /// A `DW_RLE_` number.
    private enum RangeKind: UInt64 {
        case baseAddressIndex = 1
        case startIndexAndEndIndex, startIndexAndLength, offsetPair, baseAddress, startAndEnd, startAndLength
    }

    fileprivate mutating func oldRange(base: inout UInt64) throws(InputError) -> (UInt64, UInt64)? {
        let (start, end) = (try unsigned(8), try unsigned(8))
        guard start != 0 || end != 0 else { return nil }
        guard start == .max else { return (base &+ start, base &+ end) }
        base = end
        return (0, 0)
    }

    fileprivate mutating func range(base: inout UInt64, of unit: CompileUnit) throws(InputError) -> (UInt64, UInt64)? {
        func indexed(_ index: UInt64) -> UInt64 { unit.address(.addressIndex(index)) ?? 0 }
        switch RangeKind(rawValue: try unsigned(1)) {
        case nil:
            return nil
        case .baseAddressIndex:
            base = indexed(try variableLengthNumber())
            return (0, 0)
        case .baseAddress:
            base = try unsigned(8)
            return (0, 0)
        case .startIndexAndEndIndex:
            return (indexed(try variableLengthNumber()), indexed(try variableLengthNumber()))
        case .startIndexAndLength:
            let start = indexed(try variableLengthNumber())
            return (start, start &+ (try variableLengthNumber()))
        case .offsetPair:
            return (base &+ (try variableLengthNumber()), base &+ (try variableLengthNumber()))
        case .startAndEnd:
            return (try unsigned(8), try unsigned(8))
        case .startAndLength:
            let start = try unsigned(8)
            return (start, start &+ (try variableLengthNumber()))
        }
    }
}
