import Plist
import Support

/// Iterates over a dictionary's keys, and records those that are duplicated, misplaced or unknown.
extension PolicyReader {
    /// After this many config issues, the keys are unlikely to be typos, so stop spending time on suggestions.
    private static let issueLimitForHints = 100

    /// The distinct keys of the dictionary at `location`. Any other type of value is a config issue, and has no keys.
    mutating func keys(ofDictionaryAt location: KeyLocation) -> [KeyLocation] {
        guard let entries = location.value.entries else {
            issues.append(.invalidValue(at: location, wanted: "a dictionary", outcome: "ATS ignores it"))
            return []
        }
        return keys(among: entries, in: location)
    }

    /// The distinct keys of the entries. Among duplicates, `winner` selects the one to keep.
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

    /// Records a key that ATS does not read at this location. `expected` lists the keys that are valid there.
    mutating func rejectKey(at location: KeyLocation, expecting expected: [String]) {
        if let level = KeyLevel(of: location.key) {
            noteMisplacedKey(at: location, belongingTo: level)
        } else {
            noteUnknownKey(at: location, expecting: expected)
        }
    }

    /// Records an ATS key at the wrong level, and any pins under it, which the system ignores as a result.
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

    /// Finds ATS keys, and Xcode's labels for them, at any depth of a value outside the ATS dictionary. `place` is used
    /// as a stack, since building a new location for each value would take time proportional to its depth.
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
