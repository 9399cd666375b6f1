import Bundles
import RuleEngine
import Support

extension Release {
    /// What the app as a whole has gained, lost or changed. A kind that either report lacks is not compared.
    func changes(in assessment: Assessment) -> [Change] {
        func byKind(_ bundles: [StoredBundle]) -> [Change.Kind: [TrackedItems]] {
            let all = bundles.flatMap { bundle in
                assessment.catalogue.analyses.flatMap { analysis in analysis.trackedItems(of: bundle) }
            }
            return Dictionary(grouping: all, by: \.kind)
        }
        let before = byKind(bundles.map(\.stored))
        let after = byKind(
            assessment.inspection.bundles.map { bundle in
                StoredBundle(json: .object(assessment.fields(of: bundle)), path: bundle.path, findings: [])
            })
        return Change.Kind.allCases.flatMap { kind -> [Change] in
            guard let old = before[kind], let new = after[kind] else { return [] }
            return Self.changes(of: kind, from: Side(old), to: Side(new))
        }
    }

    private static func changes(of kind: Change.Kind, from old: Side, to new: Side) -> [Change] {
        Set(old.items.keys).union(new.items.keys).sorted { left, right in left.precedes(right) }.compactMap { name in
            switch (old.items[name], new.items[name]) {
            case (nil, let item?) where old.coversCode || !item.needsCode:
                Change(kind, name, .added, after: item.value)
            case (let item?, nil) where new.coversCode || !item.needsCode:
                Change(kind, name, .removed, before: item.value)
            case (let before?, let after?) where before.value != after.value:
                Change(kind, name, .changed, before: before.value, after: after.value)
            default:
                nil
            }
        }
    }
}

/// The items of one kind in all the bundles of one release.
private struct Side {
    let items: [String: TrackedItems.Item]
    let coversCode: Bool

    init(_ lists: [TrackedItems]) {
        coversCode = lists.allSatisfy(\.coversCode)
        items = Dictionary(grouping: lists.flatMap(\.items), by: \.name).mapValues { alike in
            let values = alike.compactMap(\.value).uniqued().sorted()
            return TrackedItems.Item(
                alike[0].name, value: values.isEmpty ? nil : values.joined(separator: "; "),
                needsCode: alike.allSatisfy(\.needsCode))
        }
    }
}
