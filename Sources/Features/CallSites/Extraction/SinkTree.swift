import CheckedBytes
import Support

/// The hits of one sink as one function sees them, with the same hits as each of its callers sees them.
struct SinkTree<Payload: Hashable> {
    let function: Range<UInt64>
    let hits: [Hit<Payload>]
    let callers: [SinkTree]
    let hasUnknownCallers: Bool

    var sink: Int { hits[0].event.sink }
}

extension SinkSearch {
    private struct Site: Hashable {
        let sink: Int
        let address: UInt64
        let function: UInt64
    }

    /// A sink, and the functions that lead to it, innermost first.
    private struct Path: Hashable {
        let sink: Int
        let name: Bytes
        var functions: [UInt64]
    }

    /// A hit in a small function is seen in that function's own trace, and again in the trace of each caller. Each tree
    /// starts at the innermost function that sees the hit by itself. A piece that the compiler outlined does not count.
    func trees(isOutlined: (Range<UInt64>) -> Bool) -> [SinkTree<Watched.Payload>] {
        guard !traces.isEmpty else { return [] }
        let real = traces.keys.sorted().compactMap { start in traces[start] }.filter { trace in
            !trace.hits.isEmpty && !isOutlined(trace.function)
        }
        var sites: Set<Site> = []
        for trace in real {
            for hit in trace.hits {
                sites.insert(Site(sink: hit.event.sink, address: hit.site, function: trace.function.lowerBound))
            }
        }
        let groups = real.flatMap(\.hits).grouped { hit in
            let seeing = hit.chain.uniqued().filter { start in
                sites.contains(Site(sink: hit.event.sink, address: hit.site, function: start))
            }
            return Path(sink: hit.event.sink, name: hit.event.name, functions: seeing.reversed())
        }
        let paths = Set(groups.map(\.key))
        let children = Dictionary(grouping: groups) { group -> Path? in
            var parent = group.key
            repeat { parent.functions.removeLast() } while !parent.functions.isEmpty && !paths.contains(parent)
            return parent.functions.isEmpty ? nil : parent
        }

        func tree(of group: Group<Path, Hit<Watched.Payload>>) -> SinkTree<Watched.Payload>? {
            guard let function = group.key.functions.last.flatMap({ start in traces[start]?.function }) else {
                return nil
            }
            let isOpen = group.members.contains(where: \.dependsOnCallers)
            return SinkTree(
                function: function, hits: group.members,
                callers: isOpen ? children[group.key, default: []].compactMap(tree) : [],
                hasUnknownCallers: isOpen && hasUnknownCallers(function))
        }
        return children[nil, default: []].compactMap(tree)
    }
}
