import CheckedBytes
import Support
import Unpacker

/// Resolves the symbolic links of a container by their paths alone, without accessing anything outside the container.
struct LinkResolver {
    /// As on Apple's systems.
    private static let maxHops = 32

    private let budgets: InputBudgets
    /// Each link's target, keyed by the link's path.
    private let targets: [Bytes: Bytes]

    init(targets: [Bytes: Bytes], budgets: InputBudgets) {
        self.targets = targets
        self.budgets = budgets
    }

    /// The path after following every link. Nil if it leads outside the container, or into a cycle.
    func destination(of link: Bytes) throws(InputError) -> Bytes? {
        var place = link.parentPath
        // The names that are still to be walked, the next one last.
        var pending = [link.lastPart]
        var hops = 0
        while let name = pending.popLast() {
            if name.equals(".") { continue }
            if name.equals("..") {
                guard !place.isEmpty else { return nil }
                place = place.parentPath
                continue
            }

            guard place.count + name.count < BundleNames.maxPathLength else { return nil }
            let next = place.isEmpty ? name : Bytes(Array(place) + "/".utf8 + name)
            guard let target = targets[next] else {
                place = next
                continue
            }
            hops += 1
            guard hops <= Self.maxHops, !target.isEmpty, !target.starts(with: "/") else { return nil }
            let names = target.split(separator: UInt8(ascii: "/")).map { part in
                target.slice(from: part.startIndex, to: part.endIndex)
            }
            try budgets[.linkSteps].charge(names.count + 1)
            pending += names.reversed()
        }
        return place
    }
}
