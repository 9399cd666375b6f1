import Support

/// A file's number in a line table, and a line of that file.
struct Place: Equatable {
    let file: Int
    let line: Int
}

/// What is known so far about the compile unit of some addresses.
struct CompileUnit {
    /// A function that was inlined into one which holds some of the addresses.
    struct InlinedCall {
        let caller: Place
        var ranges: [Range<UInt64>] = []
        /// Where its ranges are listed, if it has several.
        var rangeList: Int?
    }

    /// In `__debug_info`.
    let offset: Int
    /// In rising order.
    let addresses: [UInt64]

    var version = 0
    /// What range lists are relative to.
    var baseAddress: UInt64 = 0
    /// DWARF 5 keeps addresses in a table of their own.
    var addressTable: [UInt64] = []
    var directory: Text?
    var lineProgram: Int?
    var lineTable: LineTable?
    /// A call comes before those that were inlined into it.
    var inlinedCalls: [InlinedCall] = []

    /// Those that `path` needs.
    var texts: [Text] {
        addresses.flatMap(places).flatMap { place in parts(ofFile: place.file) }
    }

    func places(of address: UInt64) -> [Place] {
        guard let row = lineTable?.rows[address] else { return [] }
        let callers = inlinedCalls.filter { call in call.ranges.contains { range in range.contains(address) } }
        let places = ([row.place] + callers.reversed().map(\.caller)).filter { place in place.line > 0 }
        return places.isEmpty ? [row.lastLine].compactMap(\.self) : places
    }

    func path(ofFile number: Int, texts: [Text: String]) -> String? {
        let parts = parts(ofFile: number).compactMap { text in texts[text] }.filter { part in !part.isEmpty }
        let lastAbsolute = parts.lastIndex { part in part.hasPrefix("/") } ?? 0
        // Swift names a file such as `<compiler-generated>` for code that has no source.
        guard let name = parts.last, !name.hasSuffix(">") else { return nil }
        return parts[lastAbsolute...].joined(separator: "/")
    }

    private func parts(ofFile number: Int) -> [Text] {
        guard let file = lineTable?.files[number] else { return [] }
        return [directory, lineTable?.directories[file.directory], file.name].compactMap(\.self)
    }
}
