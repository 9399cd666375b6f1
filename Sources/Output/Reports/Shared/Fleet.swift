import Gate
import RuleEngine
import Support

/// The summary of a run with several apps: which are worst, and what they have in common.
struct Fleet {
    /// A rule, a host or an SDK, with the apps that have it.
    private struct SharedItem {
        let name: String
        let apps: [String]
    }

    private static let maxSharedItems = 15
    private static let maxAppsNamed = 6

    /// Worst first.
    let apps: [RunSummary.App]
    private let detail: ReportDetail
    private let isVerbose: Bool
    private let catalogue: Catalogue
    /// The names that several apps have, such as two builds of one app. Their paths tell those apart.
    private let ambiguousNames: Set<String?>

    init(_ summary: RunSummary, settings: ReportSettings, audience: ReportDetail.Audience) {
        apps = summary.apps.sorted { left, right in right.rank.lexicographicallyPrecedes(left.rank) }
        detail = ReportDetail(audience, isVerbose: settings.isVerbose)
        isVerbose = settings.isVerbose
        catalogue = settings.catalogue
        ambiguousNames = Set(apps.grouped(by: \.name).filter { alike in alike.members.count > 1 }.map(\.key))
    }

    func label(of app: RunSummary.App) -> String {
        guard let name = app.name, !ambiguousNames.contains(name) else { return app.path }
        return name
    }

    var headings: [String] {
        let retest = apps.contains { app in app.retest != nil } ? ["Since the baseline"] : []
        return ["App", "Version", "Verdict", "High", "Medium", "Low", "Info", "Unsure"] + retest
    }

    func row(of app: RunSummary.App) -> [Cell] {
        // Where nothing could be audited, a row of zeros would read as clean.
        let counts = (Severity.allCases.map { severity in app.counts[severity, default: 0] } + [app.unsureCount])
            .map { count in Cell(app.name == nil ? "-" : String(count)) }
        let verdict = app.verdict.name.uppercased() + (app.hasUnreadCode ? "*" : "")
        return [Cell(label(of: app)), Cell(app.version ?? ""), Cell(verdict, isWeak: app.verdict != .pass)] + counts
            + (app.retest.map { retest in [Cell(retest.summary)] } ?? [])
    }

    func table(limit: Int = .max) -> Table { Table(headings, of: apps, limit: limit, row: row) }

    /// Explains the table's columns and marks.
    var legend: String {
        let unread = apps.contains(where: \.hasUnreadCode) ? " * Some of the app's code was not analysed." : ""
        return "\"Unsure\" counts the findings of low confidence, which the other columns leave out." + unread
    }

    /// The rules, hosts and SDKs that the most apps share, each under its title.
    var sharedTables: [(title: String, table: Table)] {
        let rules = table("Rule", of: shared(\.rules)) { id in
            catalogue.rule(named: id).map { rule in "\(id): \(rule.title)" } ?? id
        }
        let tables = [
            ("Findings that the apps share", rules),
            ("Hosts that the apps share", table("Host", of: shared(\.hosts))),
            ("SDKs and frameworks that the apps share", table("Name", of: shared(\.components))),
        ]
        return tables.filter { _, table in !table.rows.isEmpty }
    }

    private func table(_ heading: String, of items: [SharedItem], describe: (String) -> String = \.self) -> Table {
        Table([heading, "Apps", "Found in"], of: items, limit: isVerbose ? .max : Self.maxSharedItems) { item in
            let names = item.apps.listed(limit: detail.limit(Self.maxAppsNamed))
            return [Cell(describe(item.name)), Cell(String(item.apps.count)), Cell(whole: names)]
        }
    }

    private func shared(_ names: (RunSummary.App) -> [String]) -> [SharedItem] {
        var appsByName: [String: [String]] = [:]
        for app in apps {
            for name in names(app) { appsByName[name, default: []].append(label(of: app)) }
        }
        return appsByName.filter { _, apps in apps.count > 1 }.map(SharedItem.init)
            .sorted(by: \.name).sorted(descendingBy: \.apps.count)
    }
}

extension RunSummary.App {
    /// Compared in order, and the higher is the worse.
    fileprivate var rank: [Int] {
        [verdict == .pass ? 0 : 1] + Severity.allCases.map { severity in counts[severity, default: 0] } + [unsureCount]
    }
}

extension RunSummary {
    /// "3 inputs: 1 passed, 1 failed, 1 incomplete."
    package var line: String {
        """
        \(inputCount.counting("input")): \(count(of: .pass)) passed, \(count(of: .fail)) failed, \
        \(count(of: .incomplete)) incomplete.
        """
    }
}
