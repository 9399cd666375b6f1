import Bundles
import RuleEngine
import Support

/// One input of a baseline.
struct Release: Sendable {
    let path: String
    let bundles: [EarlierBundle]
    /// By test.
    let checklist: [String: StoredRow]

    var identifier: String? { bundles.first?.stored.identifier }
    var version: String? { bundles.first?.stored.version }

    init(_ input: JSON, catalogue: Catalogue) throws(InputError) {
        guard let path = input["path"]?.string, let items = input["bundles"]?.elements,
            let open = input["findings"]?.elements
        else { throw .damagedReport(in: "an input") }
        guard input["servers"] == nil else { throw InputError("it is a report of probe; a baseline comes from scan") }

        var findings: [StoredFinding] = []
        for item in open { findings.append(try StoredFinding(json: item, wasWaived: false)) }
        for item in input["waived"]?.elements ?? [] { findings.append(try StoredFinding(json: item, wasWaived: true)) }

        var findingsByBundle = Dictionary(grouping: findings, by: \.bundlePath)
        var bundles: [EarlierBundle] = []
        for item in items {
            guard let path = item["path"]?.string else { throw .damagedReport(in: "a bundle") }
            let stored = StoredBundle(
                json: item, path: path, findings: findingsByBundle.removeValue(forKey: path) ?? [])
            bundles.append(try EarlierBundle(stored, catalogue: catalogue))
        }
        guard findingsByBundle.isEmpty else { throw .damagedReport(in: "a finding") }
        self.path = path
        self.bundles = bundles
        let rows = input["checklist"]?.elements ?? []
        checklist = rows.keyed { row in row["test"]?.string ?? "" }.mapValues(StoredRow.init)
    }

    /// Pairs each bundle with at most one baseline bundle of the same identifier, preferring one at the same path.
    func pair(with current: [AppBundle]) -> Pairing {
        var partners = [Int?](repeating: nil, count: current.count)
        var unpaired = Set(bundles.indices)
        for needsSamePath in [true, false] {
            func identity(_ identifier: String?, at path: String) -> [String?] {
                needsSamePath ? [identifier, path] : [identifier]
            }
            // Sort in descending order, so that `popLast` takes the earliest candidate.
            var candidates = Dictionary(grouping: unpaired.sorted(by: >)) { index in
                identity(bundles[index].stored.identifier, at: bundles[index].stored.path)
            }
            for (index, bundle) in current.enumerated() where partners[index] == nil {
                guard let partner = candidates[identity(bundle.identifier, at: bundle.path)]?.popLast() else {
                    continue
                }
                partners[index] = partner
                unpaired.remove(partner)
            }
        }
        return Pairing(
            earlier: partners.map { partner in partner.map { index in bundles[index] } },
            removed: unpaired.sorted().map { index in bundles[index] })
    }
}

/// One bundle of a baseline, with the state that each analysis has restored for it.
struct EarlierBundle: Sendable {
    let stored: StoredBundle
    let states: [any EarlierState]

    init(_ stored: StoredBundle, catalogue: Catalogue) throws(InputError) {
        var states: [any EarlierState] = []
        for analysis in catalogue.analyses {
            if let state = try analysis.earlierState(of: stored) { states.append(state) }
        }
        self.stored = stored
        self.states = states
    }
}
