import Gate
import RuleEngine
import Support

/// The article that opens a report on several apps.
struct FleetPage {
    /// The bar of an app with more findings than this is cut short. The numbers beside it are not.
    private static let maxBarCells = 24

    let summary: RunSummary
    let settings: ReportSettings

    var html: HTML {
        let fleet = Fleet(summary, settings: settings, audience: .client)
        var parts: [HTML] = [
            .text("p", settings.title, class: "kicker"),
            .text("h1", summary.inputCount.counting("app")),
            .engagement(settings.engagement),
            .text("p", summary.line, class: "verdict \(summary.verdict.name)"),
        ]
        if settings.explainsATS { parts.append(.text("p", Glossary.ats)) }
        parts += [
            .text("h2", "The apps, worst first"),
            .table(fleet.headings + [""], rows: fleet.apps.map { app in row(of: app, in: fleet) }, class: "fleet"),
            .text("p", fleet.legend, class: "muted"),
        ]
        for (title, table) in fleet.sharedTables {
            parts += [.text("h2", title), .table(table, class: "shared")]
            if table.omitted > 0 { parts.append(.text("p", "And \(table.omitted) more.", class: "muted")) }
        }
        return .element("article", parts)
    }

    private func row(of app: RunSummary.App, in fleet: Fleet) -> [HTML] {
        let link = HTML.element("td", [.link(fleet.label(of: app), to: Anchor(ofInput: app.path))])
        let cells = [Severity.high, .medium, .low].flatMap { severity in
            repeatElement(severity, count: min(app.counts[severity, default: 0], Self.maxBarCells))
        }
        let bar = cells.prefix(Self.maxBarCells).map { severity in HTML.text("i", "", class: severity.rawValue) }
        return [link] + fleet.row(of: app).dropFirst().map(HTML.cell)
            + [.element("td", [.element("div", bar, class: "bar severities")])]
    }
}
