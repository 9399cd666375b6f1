import CheckedBytes
import Support

/// The symbols and selectors that are worth keeping: those of the indicators, and those that the analyses ask for.
package struct NameFilter: Sendable {
    struct Row: Sendable {
        /// Nil for a name that was asked for.
        var indicator: APIIndicator?
        var needsImport = false
    }

    private(set) var symbols = NameTable<Row>()
    private(set) var selectors = NameTable<Row>()

    package init(symbols wantedSymbols: [String] = [], selectors wantedSelectors: [String] = []) {
        for name in wantedSymbols.uniqued() { symbols.add(name, row: Row()) }
        for name in wantedSelectors.uniqued() { selectors.add(name, row: Row()) }
        for definition in APIIndicator.Definition.all {
            let row = Row(indicator: definition.indicator)
            for name in definition.symbols { symbols.add(name, row: row) }
            for name in definition.imports { symbols.add(name, row: Row(indicator: row.indicator, needsImport: true)) }
            for name in definition.selectors { selectors.add(name, row: row) }
        }
    }
}
