import Bundles
import Support

/// One topic of the audit, with its own facts, checks and report sections.
///
/// The steps stand in the order in which they run, and each has a default that does nothing. An analysis may read
/// the facts of those that are registered before it.
package protocol Analysis: Sendable {
    static var rules: [Rule] { get }
    /// The command in whose reports its findings and sections belong.
    static var purpose: Purpose { get }

    /// Whether to gather its facts and write its JSON fields. By default, that is when one of its rules runs.
    static func isNeeded(by settings: AuditSettings) -> Bool

    /// Whether its findings and sections are wanted. The default is the same.
    static func reports(for settings: AuditSettings) -> Bool

    init(settings: AuditSettings)

    /// Learns what it can from a bundle's plists. An error leaves the bundle out, and the audit incomplete.
    func readPlists(of bundle: inout AppBundle, budgets: InputBudgets) throws(InputError)

    /// What reads the files of one input for it. It is not asked where only the configuration is audited.
    /// Each archive inside the input has a reader of its own.
    func fileReader(for bundles: [AppBundle], budgets: InputBudgets) -> (any FileReader)?

    /// Joins the facts of the files into facts of their bundles.
    func conclude(_ inspection: inout Inspection, budgets: InputBudgets)

    func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding]

    /// What its rules saw and could not decide. Each hint names its rule. It keeps that rule's tests from passing, and
    /// its earlier findings from being called fixed.
    func undecided(in bundle: AppBundle) -> [Hint]

    /// Further hints for the checklist.
    func hints(in bundle: AppBundle, of inspection: Inspection) -> [Hint]

    func sections(of inspection: Inspection, for reportDetail: ReportDetail) -> [ReportSection]

    /// The hosts that a bundle may contact, for the summary of several apps.
    func hosts(of bundle: AppBundle) -> [String]

    /// Its fields of a bundle, and of an input, in a JSON report. Once released, a field stays.
    func fields(of bundle: AppBundle) -> [JSON.Member]
    func fields(of inspection: Inspection) -> [JSON.Member]

    /// Reads those fields back from a baseline. Without it, a finding is unchanged if the baseline has it.
    static func earlierState(of stored: StoredBundle) throws(InputError) -> (any EarlierState)?

    /// What those fields list, for the changes between two releases.
    static func trackedItems(of stored: StoredBundle) -> [TrackedItems]

    /// Whether a finding of its own that lies in an SDK's code is that SDK's fault.
    static var attributesFindings: Bool { get }
}

/// What a run is for.
package enum Purpose: Sendable {
    case scan, probe
}

extension Analysis {
    package static var rules: [Rule] { [] }
    package static var purpose: Purpose { .scan }

    package static func isNeeded(by settings: AuditSettings) -> Bool { rules.contains(where: settings.runs) }
    package static func reports(for settings: AuditSettings) -> Bool { rules.contains(where: settings.runs) }

    package func readPlists(of bundle: inout AppBundle, budgets: InputBudgets) throws(InputError) {}
    package func fileReader(for bundles: [AppBundle], budgets: InputBudgets) -> (any FileReader)? { nil }
    package func conclude(_ inspection: inout Inspection, budgets: InputBudgets) {}
    package func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] { [] }
    package func undecided(in bundle: AppBundle) -> [Hint] { [] }
    package func hints(in bundle: AppBundle, of inspection: Inspection) -> [Hint] { [] }
    package func sections(of inspection: Inspection, for reportDetail: ReportDetail) -> [ReportSection] { [] }
    package func hosts(of bundle: AppBundle) -> [String] { [] }
    package func fields(of bundle: AppBundle) -> [JSON.Member] { [] }
    package func fields(of inspection: Inspection) -> [JSON.Member] { [] }
    package static func earlierState(of stored: StoredBundle) throws(InputError) -> (any EarlierState)? { nil }
    package static func trackedItems(of stored: StoredBundle) -> [TrackedItems] { [] }
    package static var attributesFindings: Bool { true }
}
