import Symbols

/// What one file shows.
package struct FileEvidence: Sendable {
    package var references: [HostReference] = []
    /// For a resource. Those of an executable are in its `FileSymbols`.
    package var indicators: [IndicatorUse] = []
    /// The file is an archive, whose content is not searched.
    package var isPacked = false

    package init(isPacked: Bool = false) {
        self.isPacked = isPacked
    }

    static let packed = FileEvidence(isPacked: true)

    package var isEmpty: Bool { references.isEmpty && indicators.isEmpty && !isPacked }
}
