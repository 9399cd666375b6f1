/// Elements that share a key. There is always at least one.
@usableFromInline package struct Group<Key, Element> {
    @usableFromInline package let key: Key
    @usableFromInline package var members: [Element]

    @inlinable init(key: Key, first: Element) {
        self.key = key
        members = [first]
    }

    @inlinable package var first: Element { members[0] }
}

extension Group: Sendable where Key: Sendable, Element: Sendable {}

extension Sequence {
    /// The first element for each key, in order.
    @inlinable package func uniqued<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
        var seen: Set<Key> = []
        return filter { element in seen.insert(key(element)).inserted }
    }

    /// Groups in the order in which their keys first appear.
    @inlinable package func grouped<Key: Hashable>(by keyOf: (Element) -> Key) -> [Group<Key, Element>] {
        var indexByKey: [Key: Int] = [:]
        var groups: [Group<Key, Element>] = []
        for element in self {
            let key = keyOf(element)
            if let index = indexByKey[key] {
                groups[index].members.append(element)
            } else {
                indexByKey[key] = groups.count
                groups.append(Group(key: key, first: element))
            }
        }
        return groups
    }

    /// The first element for each key, by that key.
    @inlinable package func keyed<Key: Hashable>(by key: (Element) -> Key) -> [Key: Element] {
        Dictionary(map { element in (key(element), element) }) { first, _ in first }
    }

    /// Lowest key first. Elements with equal keys keep their order.
    @inlinable package func sorted<Key: Comparable>(by key: (Element) -> Key) -> [Element] {
        sorted { left, right in key(left) < key(right) }
    }

    /// Highest key first. Elements with equal keys keep their order.
    @inlinable package func sorted<Key: Comparable>(descendingBy key: (Element) -> Key) -> [Element] {
        sorted { left, right in key(left) > key(right) }
    }

    /// The first of the elements with the highest key.
    @inlinable package func max<Key: Comparable>(by key: (Element) -> Key) -> Element? {
        self.max { left, right in key(left) < key(right) }
    }

    /// The first of the elements with the lowest key.
    @inlinable package func min<Key: Comparable>(by key: (Element) -> Key) -> Element? {
        self.min { left, right in key(left) < key(right) }
    }
}

extension Array where Element: Hashable {
    /// Each element once, in order. Most lists are so short that comparing is cheaper than building a set.
    @inlinable package func uniqued() -> [Element] {
        guard count > 1 else { return self }
        guard count <= 8 else { return uniqued { element in element } }
        return indices.filter { index in firstIndex(of: self[index]) == index }.map { index in self[index] }
    }
}

extension Sequence where Element: Hashable {
    /// Each element once, in order.
    @inlinable package func uniqued() -> [Element] {
        uniqued { element in element }
    }
}

extension Array {
    /// Binary search for the first index whose element passes the test, or `count` if none does. All later elements
    /// must pass too.
    @inlinable package func partitionPoint(where passes: (Element) -> Bool) -> Int {
        var low = 0
        var high = count
        while low < high {
            let middle = (low + high) / 2
            if passes(self[middle]) { high = middle } else { low = middle + 1 }
        }
        return low
    }
}
