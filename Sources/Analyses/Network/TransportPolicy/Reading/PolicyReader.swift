import Plist
import Support

/// Turns the ATS dictionary of a plist into a `Policy`, noting each mistake on the way.
///
/// One reader makes one reading of one ATS key. This file has the top level; the extensions read what lies below.
package struct PolicyReader {
    /// Which of two equal keys this reading keeps.
    let winner: DuplicateWinner
    let isBinary: Bool
    /// A bare plist may be a source file, whose build variables are not expanded yet.
    let isSource: Bool

    /// Once it is exceeded, no more keys are read, and the reading is worthless.
    var budget: KeyBudget

    var issues: [ConfigIssue] = []
    /// With those that stand in the wrong place.
    var pins: [PinnedDomain] = []
    var sawDuplicate = false

    /// Every policy in a plist that is known to be small.
    package static func policies(in document: PlistDocument, file: String, isSource: Bool) -> PlistPolicies {
        var budget = KeyBudget.unlimited
        return policies(in: document, file: file, isSource: isSource, override: nil, budget: &budget)
    }

    /// Every policy in one plist. `override` names the file if it is a platform plist.
    static func policies(
        in document: PlistDocument, file: String, isSource: Bool, override: String?, budget: inout KeyBudget
    ) -> PlistPolicies {
        let root = document.root.entries ?? []
        let isBinary = document.format == .binary

        /// Never empty. Readers of binary plists disagree on which duplicate wins, so such a file is read both ways.
        func readings(of key: String, override: String?) -> [Policy] {
            var policies: [Policy] = []
            for winner in [document.duplicateWinner, .last] {
                var reader = PolicyReader(winner: winner, isBinary: isBinary, isSource: isSource, budget: budget)
                policies.append(reader.read(key, in: root, file: file, override: override))
                budget = reader.budget
                guard isBinary, reader.sawDuplicate else { break }
            }
            return policies
        }

        let plainReadings = readings(of: Key.ats, override: override)
        var others = Array(plainReadings.dropFirst())
        let suffixedKeys = root.map(\.key).filter { key in key != Key.ats && Key.isATSVariant(key) }
        for key in suffixedKeys.uniqued() {
            others += readings(of: key, override: key)
        }
        return PlistPolicies(plain: plainReadings[0], others: others)
    }

    /// The policy under one key of the plist's root.
    private mutating func read(_ key: String, in root: [PlistEntry], file: String, override: String?) -> Policy {
        let wholeFile = KeyLocation(file: file)
        let copies = root.filter { entry in entry.key == key }
        let location = keys(among: copies, in: wholeFile).first

        var policy = Policy(override: override, location: location ?? wholeFile)
        if let location {
            for global in keys(ofDictionaryAt: location) {
                readGlobalKey(at: global, into: &policy)
            }
        }
        // The rest of the plist is searched once, and not again for each suffixed key.
        if key == Key.ats {
            let rest = root.filter { entry in !Key.isATSVariant(entry.key) }
            var place = wholeFile
            findStrayKeys(in: .dictionary(rest), at: &place)
        }
        policy.pins = PinTable(pins)
        policy.issues = issues
        return policy
    }

    private mutating func readGlobalKey(at location: KeyLocation, into policy: inout Policy) {
        switch location.key {
        case Key.arbitraryLoads:
            policy.arbitraryLoads = flag(at: location, weakValue: true)
        case Key.webContent:
            policy.webContent = flag(at: location, weakValue: true)
            policy.addCanceller(location)
        case Key.media:
            policy.media = flag(at: location, weakValue: true)
            policy.addCanceller(location)
        case Key.localNetworking:
            policy.localNetworking = flag(at: location, weakValue: true)
            policy.addCanceller(location)
        case Key.niap:
            // It can only tighten, so it is read just for its mistakes.
            _ = niapVersion(at: location)
        case Key.exceptionDomains:
            policy.exceptions = exceptionTable(at: location)
        case Key.pinnedDomains:
            readPinnedDomains(at: location)
        case Key.misdocumentedMedia:
            // Some release may honour what was documented.
            policy.uncertainCancellers.append(location)
            rejectKey(at: location, expecting: Key.global)
        default:
            rejectKey(at: location, expecting: Key.global)
        }
    }
}

extension Policy {
    /// A finer key cancels `NSAllowsArbitraryLoads` whether it is true or false, but perhaps not if it is neither.
    fileprivate mutating func addCanceller(_ finerKey: KeyLocation) {
        switch finerKey.value {
        case .boolean, .integer, .real:
            cancellers.append(finerKey)
        default:
            uncertainCancellers.append(finerKey)
        }
    }
}
