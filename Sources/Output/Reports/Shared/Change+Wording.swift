import Redaction
import RuleEngine
import Support

extension Change {
    private static let maxValueLength = 200

    /// "SDK", as people call the kind.
    var noun: String {
        switch kind {
        case .component: "SDK"
        case .urlScheme: "URL scheme"
        case .niapExemption: "exemption from NIAP"
        case .host, .permission, .entitlement: kind.rawValue
        }
    }

    /// "SDK AFNetworking: 3.2.0 to 2.5.1".
    var summary: String {
        let values =
            (direction == .changed ? [before ?? "none", after ?? "none"] : [before ?? after].compactMap(\.self))
        let shown = values.map { value in value.truncated(to: Self.maxValueLength) }.joined(separator: " → ")
        return shown.isEmpty ? "\(noun) \(name)" : "\(noun) \(name): \(shown)"
    }
}

extension [Change] {
    func table(limit: Int = .max) -> Table {
        Table(["Change", "Kind", "Name", "Before", "After"], of: self, limit: limit) { change in
            [
                Cell(change.direction.rawValue), Cell(change.noun), Cell(literal: change.name),
                Cell(change.before ?? ""),
                Cell(change.after ?? ""),
            ]
        }
    }
}
