import Plist
import Support

/// Parses the ATS dictionary of a plist into a `Policy`, and records each config issue.
///
/// Each reader makes one pass over one ATS key. This file handles the top level, and extensions handle nested keys.
package struct PolicyReader {
    /// Which of two duplicate keys this reader keeps.
    let winner: DuplicateWinner
    let isBinary: Bool
    /// A bare plist may be a source file, whose build variables are not expanded yet.
    let isSource: Bool

    /// Once the budget is exceeded, no more keys are read and the resulting policy must not be used.
    let budget: Budget

    var issues: [ConfigIssue] = []
    /// Includes the pins of a misplaced `NSPinnedDomains`.
    var pins: [PinnedDomain] = []
    var sawDuplicate = false

    /// Every policy in a plist that is known to be small.
    package static func policies(in document: PlistDocument, file: String, isSource: Bool) -> PlistPolicies {
        policies(in: document, file: file, isSource: isSource, override: nil, budget: .unlimited)
    }

    /// Every policy in one plist. `override` names the file if it is a platform plist.
    static func policies(
        in document: PlistDocument, file: String, isSource: Bool, override: String?, budget: Budget
    ) -> PlistPolicies {
        let root = document.root.entries ?? []
        let isBinary = document.format == .binary

        /// Never empty. Binary plist parsers disagree on which duplicate key wins, so such a file is read both ways.
        func readings(of key: String, override: String?) -> [Policy] {
            var policies: [Policy] = []
            for winner in [document.duplicateWinner, .last] {
                var reader = PolicyReader(winner: winner, isBinary: isBinary, isSource: isSource, budget: budget)
                policies.append(reader.read(key, in: root, file: file, override: override))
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
            policy.niap = niapVersion(at: location)
        case Key.exceptionDomains:
            policy.exceptions = exceptionTable(at: location)
        case Key.pinnedDomains:
            readPinnedDomains(at: location)
        case Key.misdocumentedMedia:
            // Some OS release may honour this name, since Apple once documented it.
            policy.uncertainCancellers.append(location)
            rejectKey(at: location, expecting: Key.global)
        default:
            rejectKey(at: location, expecting: Key.global)
        }
    }
}

extension Policy {
    /// A fine-grained key overrides `NSAllowsArbitraryLoads` whether it is true or false. If its value is neither a
    /// Boolean nor a number, the effect is uncertain.
    fileprivate mutating func addCanceller(_ fineGrainedKey: KeyLocation) {
        switch fineGrainedKey.value {
        case .boolean, .integer, .real:
            cancellers.append(fineGrainedKey)
        default:
            uncertainCancellers.append(fineGrainedKey)
        }
    }
}
