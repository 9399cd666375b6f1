import CheckedBytes
import Hosts

/// The domains whose bare host names are searched for. Any dotted word could be a host, so only names in or under an
/// ATS exception domain are recorded.
package struct WatchList: Sendable {
    private var domains: Set<String> = []
    /// Whether any exception is an IP address or range. If so, every IP address is recorded.
    private var watchesAddresses = false
    /// A hash of each domain's last two labels, or of its only one.
    private var endingHashes: Set<UInt64> = []

    /// The exceptions that are single IP addresses.
    private var addresses: Set<String> = []
    /// The shapes of the watched domains and addresses, keyed by the two bytes on either side of the last dot. Longest
    /// first.
    private var shapesByNeighbours: [UInt16: [Shape]] = [:]

    /// The number of bytes before and after a name's last dot.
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

    /// The longest watched name whose last dot is at this offset, regardless of the bytes before and after the name.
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

    /// A quick test before `covers`, which rejects most words without creating a `String`.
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
