import Bundles
import Cryptography
import RuleEngine

/// Gives each finding a fingerprint that is stable across rebuilds. Users store these, so never change the algorithm.
struct Fingerprinter: Sendable {
    /// How many times each identity has been assigned.
    private var uses: [String: Int] = [:]

    /// The first bundle in a run with a given identifier uses it as its identity. Later ones also include their paths.
    mutating func claimIdentity(for bundle: AppBundle, in inspection: Inspection) -> String {
        let name = bundle.identifier ?? (inspection.isBarePlist ? "" : bundle.path)
        let withPath = "\(name)\n\(bundle.path)"
        let withInput = "\(withPath)\n\(inspection.path)"
        let identity = [name, withPath].first { choice in uses[choice] == nil } ?? withInput

        let earlierUses = uses[identity, default: 0]
        uses[identity] = earlierUses + 1
        return earlierUses == 0 ? identity : "\(identity)\n\(earlierUses)"
    }

    static func fingerprint(of key: FindingKey, inBundle identity: String) -> String {
        let parts = [key.rule, identity, key.subject].compactMap(\.self)
        // Length prefixes keep the boundaries between the parts unambiguous.
        return parts.map { part in "\(part.utf8.count):\(part)" }.joined().fingerprint
    }
}
