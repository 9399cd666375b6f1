import Bundles
import Hosts
import RuleEngine
import Support
import TransportPolicy

/// Compares what the app allows with what its servers need. It evaluates recorded probe results, and opens no sockets.
package struct ServerAnalysis: Analysis {
    package static let rules = checks.map(\.rule)
    package static let purpose = Purpose.probe

    package init(settings: AuditSettings) {}

    package func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] {
        let ownHosts = Set(ProbeTarget.hosts(of: bundle))
        let readings = (inspection.probeRecords ?? []).compactMap(\.reading)
        let servers = readings.filter { server in ownHosts.contains(server.host) }
        return bundle.findings(of: checks) { policy in ServerContext(bundle: bundle, policy: policy, servers: servers) }
    }

    package func sections(of inspection: Inspection, for reportDetail: ReportDetail) -> [ReportSection] {
        ServerSections(inspection).sections(for: reportDetail.audience)
    }

    package func fields(of inspection: Inspection) -> [JSON.Member] {
        guard let records = inspection.probeRecords else { return [] }
        let servers = records.map { record in record.json(appAllows: inspection.widestPolicy(for: record.host)) }
        return [JSON.Member(key: "servers", value: .array(servers))]
    }
}

extension Inspection {
    /// Stores the probe's results. A server that could not be probed adds an error, which makes the audit incomplete.
    package mutating func record(_ records: [ProbeRecord]) {
        facts[[ProbeRecord].self] = records
        let probed = records.count { record in record.reading != nil }
        serverCoverage = ServerCoverage(probed: probed, unprobed: records.count - probed)
        for record in records {
            guard case .failed(let reason) = record.outcome else { continue }
            errors.append(InputError("cannot probe \(record.name): \(reason)"))
        }
    }

    /// Nil for a scan.
    var probeRecords: [ProbeRecord]? { facts[[ProbeRecord].self] }

    /// The union of the effective policies of all bundles for this host.
    func widestPolicy(for host: Host) -> EffectivePolicy {
        let effectivePolicies = bundles.map { bundle in bundle.policy.decideOnAnyOS(host).effectivePolicy }
        guard let first = effectivePolicies.first else { return .standard }
        return effectivePolicies.dropFirst().reduce(first) { widest, next in widest.union(next) }
    }
}
