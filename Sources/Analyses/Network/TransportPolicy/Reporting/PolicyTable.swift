import Bundles
import Hosts
import Redaction
import RuleEngine
import Support

/// A table of a bundle's hosts and the effective policy for each.
package struct PolicyTable {
    /// A group of hosts, and the decision that applies to all of them.
    private struct Row {
        let hosts: String
        let decision: Decision
        /// ATS exempts these hosts in every app, so the row is not highlighted as a weakness.
        var isExempt = false

        var source: String {
            var source =
                switch decision.cause {
                case .entry: "entry"
                case .localHost, .address: "outside ATS"
                default: decision.source
                }
            if decision.isPinned { source += ", pinned" }
            if !decision.isCertain { source += " (uncertain)" }
            return source
        }
    }

    /// A domain exception or pinned domain, with a sample host that it covers.
    private struct NamedHost {
        let key: String
        let label: String
        let sample: Host

        var isAddress: Bool { sample.address != nil }
    }

    /// A local name and a public address that no real domain exception names.
    private static let anyLocalHost = Host("*")
    private static let anyAddress = Host("203.0.113.254")

    private let policy: BundlePolicy
    /// The rows that result from the app's own keys.
    private var ownRows: [Row] = []
    /// The rows for hosts that ATS exempts in every app.
    private var exemptRows: [Row] = []
    private let rest: Decision

    package init(_ policy: BundlePolicy) {
        self.policy = policy
        rest = Self.decide(Request(.unlisted), under: policy)
        ownRows = rowsOfEntries + rowsOfGlobalKeys
        exemptRows = [localHostsRow, addressesRow, systemsWithoutATSRow].compactMap(\.self).map { row in
            Row(hosts: row.hosts, decision: row.decision, isExempt: true)
        }
    }

    /// Whether the policy is just default ATS, which a report can state in one line.
    package var isDefault: Bool { ownRows.isEmpty && rest.cause == .standard }

    /// Labels for the hosts that ATS exempts without any key from the app, such as "local hosts".
    var exemptHosts: [String] { exemptRows.map(\.hosts) }

    private var rows: [Row] {
        let particular = ownRows + exemptRows
        return particular + [Row(hosts: particular.isEmpty ? "any host" : "everything else", decision: rest)]
    }

    /// If there are more than `limit` rows, merges the rows that have the same policy and cause.
    func table(limit: Int = .max) -> Table {
        let headings = ["Hosts"] + EffectivePolicy.headings(withNIAP: policy.usesNIAP) + ["Decided by"]
        let rows = rows
        guard rows.count > limit else {
            return Table(headings, of: rows) { row in cells(of: row, hosts: row.hosts) }
        }
        let groups = rows.grouped { row in [row.decision.effectivePolicy.summary, row.source] }
        return Table(headings, of: groups) { group in
            cells(of: group.first, hosts: group.members.map(\.hosts).listed(limit: 2))
        }
    }

    private func cells(of row: Row, hosts: String) -> [Cell] {
        let allowed = row.decision.effectivePolicy.cells(withNIAP: policy.usesNIAP)
        let marked = row.isExempt ? allowed.map { cell in Cell(cell.text) } : allowed
        return [Cell(hosts)] + marked + [Cell(row.source)]
    }

    /// Where ATS does not apply, a row shows the minimum TLS version of the oldest OS that runs the app.
    private static func decide(_ request: Request, under policy: BundlePolicy) -> Decision {
        var decision = policy.decide(request)
        decision.effectivePolicy.setSystemFloor(to: policy.target.systemTLS(on: policy.target.oldestOS))
        return decision
    }

    private func row(_ hosts: String, for request: Request) -> Row {
        Row(hosts: hosts, decision: Self.decide(request, under: policy))
    }

    private var rowsOfEntries: [Row] {
        (exceptedHosts + pinnedHosts).uniqued(by: \.key).map { host in row(host.label, for: Request(host.sample)) }
    }

    private var rowsOfGlobalKeys: [Row] {
        let target = policy.target
        let anyHost = exceptedHosts.isEmpty ? "any host" : "any other host"
        let oldSystems = target.span(from: target.oldestOS, before: target.milestones.fineGrainedKeys)
        let candidates = [
            row("web views, \(anyHost)", for: Request(.unlisted, via: .webView)),
            row("media, \(anyHost)", for: Request(.unlisted, via: .media)),
            row("any host, on \(oldSystems)", for: Request(.unlisted, on: target.oldestOS)),
        ]
        return candidates.filter { row in row.decision.cause != rest.cause }
    }

    private var localHostsRow: Row? {
        let row = row("local hosts", for: Request(Self.anyLocalHost))
        return row.decision.effectivePolicy == rest.effectivePolicy ? nil : row
    }

    private var addressesRow: Row? {
        let target = policy.target
        let first = max(target.oldestOS, target.milestones.fineGrainedKeys)
        let decision = Self.decide(Request(Self.anyAddress, on: first), under: policy)
        guard decision.cause == .address else { return nil }

        // On OS versions where ATS does not cover IP addresses, the rows for address exceptions do not apply.
        let overrulesEntries = first < target.milestones.addresses && exceptedHosts.contains(where: \.isAddress)
        guard decision.effectivePolicy != rest.effectivePolicy || overrulesEntries else { return nil }

        let isForGood =
            target.assumedSDK < target.milestones.addresses && decision.effectivePolicy != rest.effectivePolicy
        if isForGood { return Row(hosts: "IP addresses", decision: decision) }
        let systems = target.span(from: first, before: target.milestones.addresses)
        return Row(hosts: "IP addresses, on \(systems)", decision: decision)
    }

    private var systemsWithoutATSRow: Row? {
        let target = policy.target
        guard let minimum = target.minimumOS, minimum < target.milestones.ats else { return nil }
        let systems = target.span(from: minimum, before: target.milestones.ats)
        let row = row("any host, on \(systems)", for: Request(.unlisted, on: minimum))
        return row.decision.effectivePolicy == rest.effectivePolicy && ownRows.isEmpty ? nil : row
    }

    private var exceptedHosts: [NamedHost] {
        policy.variants.flatMap(\.exceptions.entries).compactMap { entry in
            guard !entry.isDead, let sample = entry.sampleHosts.first else { return nil }
            let key = URLMask.maskedIfURL(entry.key)
            let label = entry.includesSubdomains ? "\(key) + subdomains" : key
            return NamedHost(key: entry.key, label: label, sample: sample)
        }
    }

    private var pinnedHosts: [NamedHost] {
        policy.variants.flatMap(\.pins.working).compactMap { pin in
            pin.pattern.host.map { host in NamedHost(key: pin.key, label: URLMask.maskedIfURL(pin.key), sample: host) }
        }
    }
}

extension EffectivePolicy {
    /// The column for NIAP's package is only for the few apps that opt in to it.
    package static func headings(withNIAP: Bool) -> [String] {
        ["HTTP", "Min TLS", "Forward secrecy"] + (withNIAP ? ["NIAP (OS 26.4+)"] : [])
    }

    /// One cell under each of `headings`.
    package func cells(withNIAP: Bool) -> [Cell] {
        let hasNoFloor = minimumTLS == nil && tlsFloor == .tls10
        return [
            Cell(cleartext ? "allowed" : "blocked", isWeak: cleartext),
            Cell(hasNoFloor ? "any" : tlsFloor.rawValue, isWeak: tlsFloor < .tls12),
            Cell(forwardSecrecy ? "required" : "optional", isWeak: !forwardSecrecy),
        ] + (withNIAP ? [Cell(requiresNIAP ? "required" : "exempt", isWeak: !requiresNIAP)] : [])
    }

    /// The whole effective policy in one cell.
    package var summaryCell: Cell { Cell(summary, isWeak: isWeaker(than: .standard)) }
}

extension EffectivePolicy: JSONRepresentable {
    package var json: JSON {
        JSON(["cleartext": cleartext, "minimumTLS": (minimumTLS?.rawValue).orNull, "forwardSecrecy": forwardSecrecy])
    }
}
