import Redaction
import Support

/// A place where a rule could not tell whether to report. JSON reports list these, so that a later audit can tell a
/// finding that was fixed from one that only became undecided.
package struct UndecidedItem: Hashable, Sendable {
    package let rule: String
    /// Such as a function. Nil if it is about the whole bundle.
    package let name: String?

    package init(rule: String, name: String?) {
        self.rule = rule
        self.name = name
    }

    /// Nil for a hint that names no rule.
    init?(_ hint: Hint) {
        guard let rule = hint.rule else { return nil }
        self.rule = rule
        name = hint.name?.masked
    }

    init?(json: JSON) {
        guard let rule = json["rule"]?.string else { return nil }
        self.rule = rule
        name = json["name"]?.string
    }
}

extension UndecidedItem: JSONRepresentable {
    package var json: JSON { JSON(["rule": rule, "name": name.orNull]) }
}
