import Files
import Reports

extension TextStyle {
    /// Text is hard to read in fewer or more columns than these, whatever the terminal has.
    private static let narrowestWidth = 40
    private static let widestWidth = 140

    /// The style for the given output. `color` is the value of `--color`.
    ///
    /// If the output is not a terminal, the width is fixed, so that the same input gives the same bytes.
    init(color: String?, isStandardOutput: Bool) {
        self.init()
        let isTerminal = isStandardOutput && OutputFile.standardOutput.isTerminal
        if isTerminal, let columns = OutputFile.standardOutput.terminalWidth {
            width = min(max(columns, Self.narrowestWidth), Self.widestWidth)
        }
        let choice = color.flatMap(ColorChoice.init) ?? .auto
        hasColor = choice.usesColor(onTerminal: isTerminal)
    }
}
