import Support

/// The commands that point into the `__LINKEDIT` segment.
///
/// Every scan searches the tables that hold names, so damage to one of those makes the file unreadable. Damage to any
/// other table is only recorded.
extension ImageReader {
    private static let symbolSize32 = 12
    private static let symbolSize64 = 16
    private static let indirectSymbolSize = 4
    /// In `dysymtab_command`, three groups of symbols and three older tables come first, with two words each.
    private static let wordsBeforeIndirectSymbols = 12

    /// Does nothing for a command that points to no table.
    mutating func readTables(_ fields: inout FieldReader, of kind: MachOImage.LoadCommandKind) throws(InputError) {
        switch kind {
        case .symbolTable:
            noteTable(.symbols, &fields, entrySize: magic.is64Bit ? Self.symbolSize64 : Self.symbolSize32)
            try readTableOfNames(.strings, &fields)
        case .dynamicSymbolTable:
            noteIndirectSymbols(&fields)
        case .dyldInfo:
            noteTable(.rebases, &fields)
            try readTableOfNames(.binds, &fields)
            try readTableOfNames(.weakBinds, &fields)
            try readTableOfNames(.lazyBinds, &fields)
            noteTable(.exports, &fields)
        case .chainedFixups:
            try readTableOfNames(.chainedFixups, &fields)
        case .exportsTrie:
            noteTable(.exports, &fields)
        case .functionStarts:
            noteTable(.functionStarts, &fields)
        case .dataInCode:
            noteTable(.dataInCode, &fields)
        case .codeSignature:
            noteTable(.codeSignature, &fields)
        default:
            break
        }
    }

    private mutating func readTableOfNames(
        _ table: MachOImage.LinkEditTable, _ fields: inout FieldReader
    ) throws(InputError) {
        let range = try bounds.readRange(&fields)
        image.symbolTables.append(range)
        image.linkEdit.record(table, at: range)
    }

    private mutating func noteTable(_ table: MachOImage.LinkEditTable, _ fields: inout FieldReader, entrySize: Int = 1)
    {
        let range = try? bounds.readRange(&fields, entrySize: entrySize)
        image.linkEdit.record(table, at: range)
    }

    private mutating func noteIndirectSymbols(_ fields: inout FieldReader) {
        do {
            try fields.skipWords(Self.wordsBeforeIndirectSymbols)
            noteTable(.indirectSymbols, &fields, entrySize: Self.indirectSymbolSize)
        } catch {
            image.linkEdit.record(.indirectSymbols, at: nil)
        }
    }
}
