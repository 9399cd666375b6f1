import Support

extension MachOImage {
    /// A table of the `__LINKEDIT` segment, which load commands point to. Errors call it by its raw value.
    package enum LinkEditTable: String, CaseIterable, Sendable {
        /// The `nlist` records.
        case symbols = "symbol table"
        /// The names of the symbols.
        case strings = "string table"
        /// For each stub and symbol pointer, the index of its symbol.
        case indirectSymbols = "indirect symbol table"
        case rebases = "rebase table"
        case binds = "bind table"
        case weakBinds = "weak bind table"
        case lazyBinds = "lazy bind table"
        case exports = "export table"
        /// What newer linkers write in place of rebases and binds.
        case chainedFixups = "table of chained fixups"
        case functionStarts = "table of function starts"
        case dataInCode = "table of data in code"
        case codeSignature = "code signature"
    }
}

/// The file ranges of an image's tables. An error is deferred until a caller asks for the damaged table.
struct LinkEditIndex: Sendable {
    private enum Place {
        case range(Range<Int>)
        /// Its command is cut short, or points outside the slice.
        case damaged
        /// Two load commands describe the table, and it is not known which one applies.
        case repeated
    }

    private var places: [MachOImage.LinkEditTable: Place] = [:]

    /// Records a table's range. Pass nil for a damaged load command.
    mutating func record(_ table: MachOImage.LinkEditTable, at range: Range<Int>?) {
        guard let range else {
            places[table] = .damaged
            return
        }
        guard !range.isEmpty else { return }
        places[table] = places[table] == nil ? .range(range) : .repeated
    }

    func range(of table: MachOImage.LinkEditTable) throws(InputError) -> Range<Int>? {
        switch places[table] {
        case nil: return nil
        case .range(let range): return range
        case .damaged: throw InputError("its \(table.rawValue) is cut short or lies past its end")
        case .repeated: throw InputError("it has more than one \(table.rawValue)")
        }
    }
}
