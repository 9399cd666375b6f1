import Gate
import RuleEngine
import Support

/// One self-contained page for a client. It has no scripts, and its Content Security Policy blocks all requests.
struct HTMLReporter: OverviewReporter {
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

    func overview(_ summary: RunSummary) -> String {
        summary.inputCount > 1 ? FleetPage(summary: summary, settings: settings).html.markup + "\n" : ""
    }

    func footer(_ summary: RunSummary) -> String {
        HTML.text("footer", "\(Tool.name) \(Tool.version)").markup + "\n</body>\n</html>\n"
    }
}
