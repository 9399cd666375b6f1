import Redaction
import RuleEngine
import Support

/// The team's acceptance of some findings, with its reason.
///
/// It is a class to keep findings small: each has an optional waiver, and reports copy findings often.
package final class Waiver: Sendable {
    /// The findings that a waiver applies to. A nil subject, bundle or component matches any.
    struct Scope: Hashable {
        private let rule: String
        private let subject: String?
        private let bundle: String?
        private let component: String?

        init(rule: String, subject: String?, bundle: String?, component: String?) {
            self.component = component?.lowercased()
            self.rule = rule
            self.subject = subject?.lowercased()
            self.bundle = bundle
        }
    }

    package enum Kind: String, CaseIterable, Sendable {
        /// The finding is right, and the risk is accepted.
        case accepted
        /// The finding is wrong. It fails no checklist row.
        case falsePositive = "false-positive"
    }

    private static let keys = ["rule", "subject", "bundle", "component", "kind", "reason", "expires", "subdomains"]

    package let rule: Rule
    /// Nil covers every subject.
    package let subject: String?
    /// An identifier or a path. Nil covers every bundle.
    package let bundle: String?
    /// An SDK's name. Nil covers the app's own code and every SDK.
    package let component: String?
    package let kind: Kind
    package let reason: String
    /// The last day on which the waiver applies.
    package let expires: Day?
    package let includesSubdomains: Bool
    /// Its line in the config.
    let line: Int?

    init(_ item: ConfigField, catalogue: Catalogue) throws(InputError) {
        let fields = try item.givenFields(among: Self.keys)
        guard let id = try fields["rule"]?.choice(among: catalogue.ids), let rule = catalogue.rule(named: id) else {
            throw item.issue("a waiver needs a rule")
        }
        guard let reason = try fields["reason"]?.text(), !reason.allSatisfy(\.isWhitespace) else {
            throw item.issue("the waiver for \(id) needs a reason")
        }
        self.rule = rule
        self.reason = reason
        kind = try fields["kind"]?.choice(of: Kind.self) ?? .accepted
        subject = (try fields["subject"]?.text()).map(FindingKey.shownSubject)
        bundle = try fields["bundle"]?.text()
        component = try fields["component"]?.text()
        expires = try fields["expires"]?.day()
        includesSubdomains = try fields["subdomains"]?.flag() ?? false
        line = item.line
    }

    /// "cleartext-domain a.com in com.example.shop".
    var name: String {
        ([FindingKey(rule: rule.id, subject: subject).name] + [component, bundle].compactMap(\.self)).joined(
            separator: " in ")
    }

    var scope: Scope { Scope(rule: rule.id, subject: subject, bundle: bundle, component: component) }

    func hasExpired(on today: Day) -> Bool {
        guard let expires else { return false }
        return expires < today
    }
}
