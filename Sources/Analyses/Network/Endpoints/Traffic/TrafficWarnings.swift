import Bundles
import RuleEngine
import Strings
import Support

/// Irregularities in the captures that do not affect the verdict.
struct TrafficWarnings: Sendable {
    private static let linesForAuditor = 10

    let all: [InputError]

    func sections(for reportDetail: ReportDetail) -> [ReportSection] {
        guard !all.isEmpty else { return [] }
        let table = Table(["Capture", "Warning"], of: all, limit: reportDetail.limit(Self.linesForAuditor)) { warning in
            [Cell(warning.file ?? ""), Cell(warning.cause)]
        }
        return [ReportSection("Captures", .afterFindings, blocks: [.table(table)])]
    }

    /// The `trafficWarnings` JSON field, omitted if there are no warnings.
    var fields: [JSON.Member] {
        guard !all.isEmpty else { return [] }
        let items = all.map { warning in JSON(["message": warning.cause, "file": warning.file, "line": warning.line]) }
        return [JSON.Member(key: "trafficWarnings", value: .array(items))]
    }
}

extension Inspection {
    var trafficWarnings: TrafficWarnings { facts[TrafficWarnings.self] ?? TrafficWarnings(all: []) }
}
