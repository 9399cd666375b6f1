import Plist
import Support

/// Walking the keys of a dictionary, and noting those that are doubled, misplaced or unknown.
extension PolicyReader {
    /// Past this many mistakes the keys are no typing errors, and looking for what was meant would only cost time.
    private static let issueLimitForHints = 100

    /// Each key of the dictionary at `location`, once. A value of another type is a mistake, and has no keys.
    mutating func keys(ofDictionaryAt location: KeyLocation) -> [KeyLocation] {
        guard let entries = location.value.entries else {
            issues.append(.invalidValue(at: location, wanted: "a dictionary", outcome: "ATS ignores it"))
            return []
        }
        return keys(among: entries, in: location)
    }

    /// Each key of the entries, once. Of duplicates, it is the one that wins in this reading.
    mutating func keys(among entries: [PlistEntry], in parent: KeyLocation) -> [KeyLocation] {
        let winners = locations(of: entries.resolved(keeping: winner), in: parent)
        guard winners.count < entries.count, !budget.isExceeded else { return winners }

        sawDuplicate = true
        // Both lists are in the order in which the keys first appear.
        for (location, copies) in zip(winners, entries.grouped(by: \.key)) where copies.members.count > 1 {
            issues.append(.duplicateKey(winner: location, copies: copies.members.count, isBinary: isBinary))
        }
        return winners
    }

    /// Empty once the budget is exceeded.
    mutating func locations(of entries: [PlistEntry], in parent: KeyLocation) -> [KeyLocation] {
        var locations: [KeyLocation] = []
        for entry in entries {
            let location = parent.appending(entry)
            budget.spend(on: location)
            guard !budget.isExceeded else { return [] }
            locations.append(location)
        }
        return locations
    }

    /// Notes a key that ATS does not read where it stands. `expected` are the keys that it does read there.
    mutating func rejectKey(at location: KeyLocation, expecting expected: [String]) {
        if let level = KeyLevel(of: location.key) {
            noteMisplacedKey(at: location, belongingTo: level)
        } else {
            noteUnknownKey(at: location, expecting: expected)
        }
    }

    /// Notes one of Apple's keys at the wrong level, and the pins that are lost with it.
    mutating func noteMisplacedKey(at location: KeyLocation, belongingTo level: KeyLevel) {
        issues.append(.misplacedKey(at: location, belongingTo: level))

        if location.key == Key.pinnedDomains {
            noteStrayPins(at: location)
        }
        if location.key == Key.ats, let pins = location.value.entries?.entry(Key.pinnedDomains, keeping: winner) {
            noteStrayPins(at: location.appending(pins))
        }
    }

    private mutating func noteUnknownKey(at location: KeyLocation, expecting expected: [String]) {
        let looksLikeDomainEntry = location.key.contains(ascii: ".") && location.value.entries != nil
        if looksLikeDomainEntry {
            issues.append(.strayDomain(at: location))
            return
        }

        var nearest: String?
        if issues.count <= Self.issueLimitForHints {
            nearest = Key.meant(by: location.key, among: expected)
        }
        issues.append(.unknownKey(at: location, nearest: nearest))
    }

    /// Finds ATS keys, and Xcode's labels for them, at any depth of a value outside the ATS dictionary.
    /// `place` goes down and comes up again, since a new location for each value would cost its whole depth.
    mutating func findStrayKeys(in value: PlistValue, at place: inout KeyLocation) {
        guard !budget.isExceeded else { return }
        for element in value.elements ?? [] {
            findStrayKeys(in: element, at: &place)
        }
        for entry in value.entries ?? [] {
            if KeyLevel(of: entry.key) != nil || Key.labelled(entry.key) != nil {
                for stray in locations(of: [entry], in: place) { rejectKey(at: stray, expecting: []) }
            } else if entry.value.entries != nil || entry.value.elements != nil {
                place.steps.append(entry)
                findStrayKeys(in: entry.value, at: &place)
                place.steps.removeLast()
            }
        }
    }
}
