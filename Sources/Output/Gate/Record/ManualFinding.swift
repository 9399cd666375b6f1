import Bundles
import RuleEngine
import Support

/// A finding that the tester made by hand. Its text is the user's own, so reports for people do not mask it.
package struct ManualFinding: Sendable {
    private static let keys = ["id", "title", "severity", "description", "fix", "bundle", "status"]

    package let id: String
    /// An identifier or a path. Nil means the main app.
    let bundle: String?
    var isFixed: Bool
    /// Its line in the config.
    let line: Int?
    /// Each finding has a rule of its own, all with the id `manual`, which carries its title, severity and text.
    private let rule: Rule

    init(_ item: ConfigField) throws(InputError) {
        let fields = try item.givenFields(among: Self.keys)
        func required(_ key: String) throws(InputError) -> ConfigField {
            guard let field = fields[key], !(try field.text()).allSatisfy(\.isWhitespace) else {
                throw item.issue("a finding needs an id, a title and a severity, and this one has no \(key)")
            }
            return field
        }
        id = try required("id").text()
        bundle = try fields["bundle"]?.text()
        isFixed = try fields["status"]?.choice(among: ["open", "fixed"]) == "fixed"
        line = item.line
        rule = Rule.manual(
            title: try required("title").text(), severity: try required("severity").choice(of: Severity.self),
            description: try fields["description"]?.text() ?? "", fix: try fields["fix"]?.text() ?? "")
    }

    var key: FindingKey { FindingKey(rule: rule.id, subject: FindingKey.shownSubject(id)) }

    func finding(in bundle: AppBundle) -> Finding {
        let title = rule.title.last?.isPunctuation == true ? rule.title : rule.title + "."
        let message = ([title] + rule.guidance.summary.paragraphs).joined(separator: " ")
        return Finding(
            Observation(subject: id, location: .file(bundle.path), message: "\(message)"), of: rule, in: bundle)
    }
}

extension Rule {
    /// Represents all manual findings where a list of rules is needed: in waivers and in SARIF.
    package static let manual = manual(
        title: "A finding by the tester", severity: .medium,
        description: "The tester found this by hand, and recorded it in the config file.",
        fix: "Follow the advice in the finding.")

    fileprivate static func manual(title: String, severity: Severity, description: String, fix: String) -> Rule {
        Rule(
            id: manualID, title: title, severity: severity, family: manualID, needs: .plist, standards: [],
            needsReview: false,
            guidance: Guidance(summary: description, why: description, verify: "Ask the tester.", fix: fix),
            before: [], after: [])
    }
}

extension String {
    /// The lines that are not empty. A tester's text may have several.
    package var paragraphs: [String] { split(whereSeparator: \.isNewline).map(String.init) }
}
