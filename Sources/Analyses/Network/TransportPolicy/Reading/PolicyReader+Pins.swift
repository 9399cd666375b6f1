import Hosts
import Plist
import Support

/// Reading `NSPinnedDomains`.
extension PolicyReader {
    mutating func readPinnedDomains(at location: KeyLocation) {
        for domain in keys(ofDictionaryAt: location) {
            if let level = KeyLevel(of: domain.key) {
                noteMisplacedKey(at: domain, belongingTo: level)
            } else {
                let pin = pinnedDomain(at: domain)
                pins.append(pin)
            }
        }
    }

    /// Records the domains of a misplaced `NSPinnedDomains`, which the system ignores but the app's author relies on.
    mutating func noteStrayPins(at location: KeyLocation) {
        for domain in locations(of: location.value.entries ?? [], in: location) {
            var pin = emptyPinnedDomain(at: domain)
            pin.fault = .failsOpen("are in an \(Key.pinnedDomains) that is not directly inside \(Key.ats)")
            pins.append(pin)
        }
    }

    private mutating func pinnedDomain(at location: KeyLocation) -> PinnedDomain {
        var pin = emptyPinnedDomain(at: location)
        guard let entries = location.value.entries else {
            pin.fault = .failsOpen("are \(location.value.typeName), not a dictionary")
            return pin
        }

        for subkey in keys(among: entries, in: location) {
            switch subkey.key {
            case Key.subdomains:
                pin.includesSubdomains = extendsToSubdomains(at: subkey)
            case Key.caPins, Key.leafPins:
                let digests = usableDigests(inListAt: subkey)
                pin.lists.append(
                    PinnedDomain.List(isLeaf: subkey.key == Key.leafPins, digests: digests, location: subkey))
            default:
                rejectKey(at: subkey, expecting: Key.inPin)
            }
        }
        pin.fault = Self.fault(of: pin)
        return pin
    }

    /// Unlike the ATS parser, Apple's parser for pins accepts only a Boolean here, and not the number 1.
    private mutating func extendsToSubdomains(at location: KeyLocation) -> Bool {
        if case .boolean(let value) = location.value { return value }
        issues.append(.invalidValue(at: location, wanted: Self.wantedBoolean, outcome: "Subdomains are not pinned"))
        return false
    }

    private func emptyPinnedDomain(at location: KeyLocation) -> PinnedDomain {
        let pattern = DomainPattern(key: location.key, isSource: isSource)
        return PinnedDomain(key: location.key, pattern: pattern, location: location)
    }

    /// The distinct digests that a certificate could match. A build variable is assumed to expand to a valid digest.
    private mutating func usableDigests(inListAt list: KeyLocation) -> [String] {
        var digests: [String] = []
        for item in list.value.elements ?? [] {
            for field in keys(among: item.entries ?? [], in: list) {
                guard field.key == Key.digest else {
                    rejectKey(at: field, expecting: [Key.digest])
                    continue
                }
                guard let text = field.value.string else { continue }
                if isUnexpanded(text) {
                    digests.append(text)
                } else if let digest = PinnedDomain.digest(text) {
                    digests.append(digest)
                }
            }
        }
        return digests.uniqued()
    }

    private static func fault(of pin: PinnedDomain) -> PinnedDomain.Fault? {
        let namesPlainHost = pin.pattern.host != nil && !pin.key.hasSuffix(".") && pin.pattern.flaw != .nonASCII
        guard namesPlainHost else {
            return .failsOpen("match no host, since the key is not a plain host name")
        }
        guard !pin.lists.isEmpty else {
            return .failsOpen("have neither \(Key.caPins) nor \(Key.leafPins)")
        }
        if let unmatchable = pin.lists.first(where: \.digests.isEmpty)?.location {
            return .blocksHost("have an \(unmatchable.key) that \(whyUnmatchable(unmatchable.value))")
        }
        return nil
    }

    /// Completes "a list that ...", for a pin list without a usable digest.
    private static func whyUnmatchable(_ list: PlistValue) -> String {
        guard let items = list.elements else { return "is \(list.typeName), not an array" }
        return items.isEmpty ? "is empty" : "contains no valid Base64 SHA-256 digest"
    }
}
