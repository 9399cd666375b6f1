import RuleEngine

/// The lowest severity that fails the gate, or `never`.
package enum GateLevel: Sendable, Equatable {
    case at(Severity)
    case never

    package static let names = Severity.allCases.map(\.rawValue) + [GateLevel.never.name]

    package init?(_ name: String) {
        if let severity = Severity(rawValue: name) {
            self = .at(severity)
        } else if name == GateLevel.never.name {
            self = .never
        } else {
            return nil
        }
    }

    package var name: String {
        guard case .at(let severity) = self else { return "never" }
        return severity.rawValue
    }

    package func fails(_ severity: Severity) -> Bool {
        guard case .at(let lowest) = self else { return false }
        return severity >= lowest
    }
}
