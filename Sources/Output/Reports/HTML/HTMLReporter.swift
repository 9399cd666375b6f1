import Gate
import RuleEngine
import Support

/// One self-contained page for a client. It has no scripts, and its Content Security Policy blocks all requests.
struct HTMLReporter: Reporter {
    let settings: ReportSettings

    var header: String {
        """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>\(settings.title)</title>
        <style>
        \(String(decoding: PackageResources.report_css, as: UTF8.self))</style>
        </head>
        <body>

        """
    }

    func items(for result: AuditResult) -> [String] { [ClientPage(result, settings: settings).html.markup + "\n"] }

    func footer(_ summary: RunSummary) -> String {
        var parts = summary.inputCount > 1 ? [fleetSummary(summary)] : []
        parts.append(.text("footer", "\(Tool.name) \(Tool.version)"))
        return parts.map(\.markup).joined(separator: "\n") + "\n</body>\n</html>\n"
    }

    private func fleetSummary(_ summary: RunSummary) -> HTML {
        var parts: [HTML] = [
            .text("h1", "Summary"), .text("p", summary.line, class: "verdict \(summary.verdict.name)"),
        ]
        if !summary.inputsByRule.isEmpty { parts.append(.table(summary.ruleTable(of: settings.catalogue))) }
        return .element("article", parts)
    }
}
