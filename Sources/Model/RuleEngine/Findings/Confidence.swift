/// How certain a finding is. The cases are listed from highest to lowest.
package enum Confidence: String, CaseIterable, Comparable, Sendable {
    case high, medium, low

    /// For a finding about the configuration, whose interpretation is either certain or uncertain.
    package init(isCertain: Bool) {
        self = isCertain ? .high : .medium
    }

    private var rank: Int {
        switch self {
        case .high: 2
        case .medium: 1
        case .low: 0
        }
    }

    package static func < (left: Confidence, right: Confidence) -> Bool { left.rank < right.rank }
}
