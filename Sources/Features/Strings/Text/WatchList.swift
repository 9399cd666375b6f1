import CheckedBytes
import Hosts

/// The domains for which a bare host name counts. Any dotted word could be a host, so only names in or under an
/// exception entry are looked for.
package struct WatchList: Sendable {
    private var domains: Set<String> = []
    /// Whether any entry is an address or a range of them. If so, every address counts.
    private var watchesAddresses = false
    /// A hash of each domain's last two labels, or of its only one.
    private var endingHashes: Set<UInt64> = []

    /// The single addresses among the entries.
    private var addresses: Set<String> = []
    /// How the domains and addresses lie round their last dots, by the two bytes beside that dot. Longest first.
    private var shapesByNeighbours: [UInt16: [Shape]] = [:]

    /// How many bytes of a name stand before its last dot, and how many after.
    private struct Shape: Hashable {
        let lead: Int
        let tail: Int
    }

    package init(_ patterns: [DomainPattern]) {
        for pattern in patterns {
            guard let domain = pattern.domain else {
                watchesAddresses = true
                if let address = pattern.host { addresses.insert(address.name) }
                continue
            }
            domains.insert(domain)
            let name = Bytes(domain.utf8)
            endingHashes.insert(EndingHashes(ofName: name.indices, in: name).lastTwoLabels)
        }
        for name in domains.union(addresses) {
            addShape(of: Bytes(name.utf8))
        }
    }

    private mutating func addShape(of name: Bytes) {
        guard let dot = name.lastIndex(of: "."), name.count <= URLTarget.maxHostNameLength else { return }
        let shape = Shape(lead: dot, tail: name.count - dot - 1)
        let key = Self.neighbours(of: dot, in: name)
        var shapes = shapesByNeighbours[key, default: []]
        guard !shapes.contains(shape) else { return }
        shapes.append(shape)
        shapesByNeighbours[key] = shapes.sorted { left, right in (left.lead, left.tail) > (right.lead, right.tail) }
    }

    private static func neighbours(of dot: Int, in text: Bytes) -> UInt16 {
        UInt16(text.byte(at: dot - 1).lowercased) << UInt8.bitWidth | UInt16(text.byte(at: dot + 1).lowercased)
    }

    /// How many names `domain(withLastDot:in:)` would have to look up. For nearly every dot, none.
    func lookUpCount(atDot dot: Int, in text: Bytes) -> Int {
        shapesByNeighbours[Self.neighbours(of: dot, in: text)]?.count ?? 0
    }

    /// The longest entry that stands round this dot, whatever is before and after it.
    func domain(withLastDot dot: Int, in text: Bytes) -> Range<Int>? {
        for shape in shapesByNeighbours[Self.neighbours(of: dot, in: text), default: []] {
            let range = dot - shape.lead..<dot + 1 + shape.tail
            guard text.byte(at: range.lowerBound).isAlphanumeric, range.upperBound <= text.count else { continue }
            let name = text.slice(range).text.lowercased()
            if domains.contains(name) || addresses.contains(name) { return range }
        }
        return nil
    }

    var isEmpty: Bool { domains.isEmpty && !watchesAddresses }

    func covers(_ host: Host) -> Bool {
        guard host.address == nil else { return watchesAddresses }
        return domains.contains(host.name) || host.ancestors.contains(where: domains.contains)
    }

    /// A quick test before `covers`, which turns most words away without making a String of them.
    func mayCover(word: Range<Int>, in text: Bytes) -> Bool {
        let mayBeAddress = text.byte(at: word.upperBound - 1).isDigit
        if mayBeAddress {
            return watchesAddresses
        }
        let hashes = EndingHashes(ofName: word, in: text)
        return endingHashes.contains(hashes.lastTwoLabels) || endingHashes.contains(hashes.lastLabel)
    }
}

/// Hashes of how a dotted name ends, without regard to case. For a name of one label, the two are equal.
private struct EndingHashes {
    private static let multiplier: UInt64 = 31

    let lastLabel: UInt64
    let lastTwoLabels: UInt64

    init(ofName name: Range<Int>, in text: Bytes) {
        var hash: UInt64 = 0
        var hashAtLastDot: UInt64?
        for offset in name.reversed() {
            let byte = text[offset]
            if byte == "." {
                guard hashAtLastDot == nil else { break }
                hashAtLastDot = hash
            }
            hash = hash &* Self.multiplier &+ UInt64(byte.lowercased)
        }
        lastLabel = hashAtLastDot ?? hash
        lastTwoLabels = hash
    }
}
