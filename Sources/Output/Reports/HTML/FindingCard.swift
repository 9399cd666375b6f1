import Bundles
import Gate
import RuleEngine
import Support

/// The findings of one rule, with their guidance, as one box of the HTML report.
struct FindingCard {
    private static let maxEvidenceItems = 100
    /// Findings after this many show only their location, without a plist excerpt.
    private static let maxExcerpts = 3
    private static let maxBundles = 40

    let group: FindingGroup
    let namesBundles: Bool
    let anchor: Anchor

    var html: HTML {
        .element(
            "div", group.manualID.map(partsOfManualFinding) ?? parts, class: "finding \(group.tone)", anchor: anchor)
    }

    private func partsOfManualFinding(id: String) -> [HTML] {
        let finding = group.findings[0]
        let labels = [id, "found by the tester", finding.bundle, finding.qualifiers].compactMap(\.self)
        let fix = finding.fix.paragraphs.enumerated().map { index, text in index == 0 ? "Fix: " + text : text }
        return [
            .element("h3", [group.badge, .usersText("span", group.title)]),
            .text("p", labels.joined(separator: " · "), class: "muted"),
        ] + (group.rule.guidance.summary.paragraphs + fix).map { text in .usersText("p", text) }
    }

    private var parts: [HTML] {
        let rule = group.rule
        let commonBundles = namesBundles ? group.commonBundles : nil
        var parts: [HTML] = [
            .element("h3", [group.badge, .text("span", group.title)]),
            .text("p", ([rule.id] + rule.standards).joined(separator: " · "), class: "muted"),
        ]
        if let commonBundles { parts.append(html(ofBundles: commonBundles)) }
        let statements = group.statements.enumerated().map { index, statement in
            html(
                of: statement, withBundles: namesBundles && commonBundles == nil, withExcerpt: index < Self.maxExcerpts
            )
        }
        // What was found comes before its fix, but a long list of findings must not bury the fix.
        let rest = statements.dropFirst(Self.maxExcerpts)
        parts += statements.prefix(Self.maxExcerpts) + guidance
        return rest.isEmpty ? parts : parts + [.text("h4", "Also found")] + rest
    }

    private var guidance: [HTML] {
        let guidance = group.rule.guidance
        let terms: KeyValuePairs<String, String?> = [
            "Why it matters": guidance.why,
            "How to confirm": guidance.verify,
            "App Review": group.needsReview ? Glossary.appReview : nil,
            "Fix": group.sharedFix,
        ]
        var parts = [HTML.definitions(terms, areGuidance: true)]
        if let code = guidance.example, group.component == nil {
            parts.append(.preformatted(code.components(separatedBy: "\n")))
        }
        if let link = guidance.link { parts.append(.element("p", [.link(toReference: link)], class: "muted")) }
        return parts
    }

    private func html(ofBundles bundles: [String]) -> HTML {
        .text("p", "In \(bundles.listed(limit: Self.maxBundles))", class: "muted")
    }

    private func html(of statement: Statement, withBundles: Bool, withExcerpt: Bool) -> HTML {
        let finding = statement.first
        var sentence = [HTML.words(statement.text)]
        if let qualifiers = finding.qualifiers { sentence.append(.text("span", qualifiers, class: "tag")) }
        var parts = [HTML.element("p", sentence)]
        if withBundles { parts.append(html(ofBundles: statement.bundles)) }
        parts.append(
            finding.evidence.isEmpty ? places(of: statement, withExcerpt: withExcerpt) : evidence(of: statement))
        if let note = finding.noteOnSubsumed { parts.append(.text("p", note, class: "muted")) }
        if let fix = group.ownFix(of: statement) { parts.append(.guidance("p", "Fix: " + fix)) }
        return .element("div", parts, class: finding.isUnsure ? "statement unsure" : "statement")
    }

    private func evidence(of statement: Statement) -> HTML {
        let evidenceItems = statement.evidence
        var items = evidenceItems.prefix(Self.maxEvidenceItems).map { evidenceItem in
            let place = statement.first.reference(to: evidenceItem).map { place in
                [HTML.text("span", "(\(place))", class: "path muted")]
            }
            return HTML.element("li", [.text("span", evidenceItem.text)] + (place ?? []))
        }
        if evidenceItems.count > items.count {
            items.append(.text("li", "and \(evidenceItems.count - items.count) more"))
        }
        return .element("ul", items, class: "evidence")
    }

    private func places(of statement: Statement, withExcerpt: Bool) -> HTML {
        let finding = statement.first
        let lines = withExcerpt ? Excerpt(of: finding.location.key).lines : []
        let others = statement.otherPlaces.prefix(Self.maxEvidenceItems).map { other in
            HTML.text("span", "also at \(statement.reference(to: other))", class: "muted")
        }
        return .element("pre", [.text("span", finding.place.reference, class: "muted")] + lines.map(html) + others)
    }

    private func html(of line: Excerpt.Line) -> HTML {
        let number = line.number.map { number in "\(number)  " } ?? ""
        return .text(line.isOffending ? "mark" : "span", number + line.text)
    }
}

extension FindingGroup {
    /// The CSS class that sets the group's colour. Low-confidence groups do not get a severity colour.
    var tone: String { isUnsure ? "unsure" : severity.rawValue }

    /// A link to its card in the article with this anchor.
    func link(from article: Anchor) -> HTML { .link(title, to: article.child(self), isUsersText: manualID != nil) }

    var badge: HTML { .text("span", severity.rawValue + (isUnsure ? "?" : ""), class: "badge \(tone)") }
}
