import Bundles
import Gate
import RuleEngine
import Support

/// The Scope section: what was audited and how, and what could not be read.
struct PageScope {
    private static let maxFiles = 20

    let result: AuditResult
    let settings: ReportSettings
    let hasAnswers: Bool

    var html: [HTML] {
        let inspection = result.inspection
        var parts: [HTML] = [
            .definitions([
                "File": inspection.path,
                "SHA-256": inspection.sha256,
                "Tool": "\(Tool.name) \(Tool.version)",
                "Options": settings.options.joined(separator: " "),
                "Baseline": result.comparedWith,
                "Method": method,
            ])
        ]
        if !inspection.bundles.isEmpty {
            let headings = ["Bundle", "Kind", "Runs on", "What was read"]
            parts.append(.table(Table(headings, of: inspection.bundles, row: row)))
        }
        return parts + HTML.list(notesOnHiddenCode + result.coverageNotes(settings), class: "notes")
    }

    private var method: String {
        let hasManualWork = (result.findings + result.waived).contains(where: \.isManual) || hasAnswers
        return methodOfTool + (hasManualWork ? " Results that the tester reached by hand are marked as such." : "")
    }

    private var methodOfTool: String {
        switch result.inspection.purpose {
        case .scan where result.assessment.hasCaptures:
            "Static analysis, with traffic that the tester recorded. The tool did not run the app or contact a server."
        case .scan: "Static analysis. The tool did not run the app or contact a server."
        case .probe: "The servers in scope were contacted. The app was not run."
        }
    }

    private func row(of bundle: AppBundle) -> [Cell] {
        let target = bundle.target
        let systems = target.minimumOS.map { minimum in "\(target.platform) \(minimum)+" } ?? "\(target.platform)"
        return [
            Cell(literal: bundle.label), Cell(bundle.kind.rawValue), Cell(literal: systems), Cell(reading(of: bundle)),
        ]
    }

    private func reading(of bundle: AppBundle) -> String {
        let coverage = bundle.coverage
        guard coverage.wasSearched else { return "Info.plist only" }
        let all = bundle.origin == .bareExecutable ? "The executable" : bundle.files.count.counting("file")
        var exceptions = coverage.gaps.grouped(by: \.reason).map { alike in
            alike.members.count.counting("\(alike.key.rawValue) executable")
        }
        if coverage.hasUnreadFiles { exceptions.append("what could not be read") }
        return exceptions.isEmpty ? all : "\(all), apart from \(exceptions.listed())"
    }

    private var notesOnHiddenCode: [String] {
        result.inspection.bundles.flatMap(\.coverage.gaps).uniqued().grouped(by: \.reason).map { alike in
            let names = alike.members.map(\.file.lastPathComponent).listed(limit: Self.maxFiles)
            switch alike.key {
            case .encrypted: return "Encrypted, so that only symbols and signatures were read: \(names)."
            case .missing: return "Missing from the input: \(names)."
            }
        }
    }
}
