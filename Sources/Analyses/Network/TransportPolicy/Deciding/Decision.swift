import Plist
import Support

/// What ATS lets one request do, and why.
package struct Decision: Sendable {
    /// What decides. The cases stand in the order in which they are tried.
    package enum Cause: Hashable, Sendable {
        case osPredatesATS
        case sdkPredatesATS
        /// The app's entry of `NSExceptionDomains` with this key.
        case entry(String)
        /// Apple's own entry with this key.
        case builtInEntry(String)
        case localHost
        /// The host is an IP address, which older systems and SDKs leave alone.
        case address
        case webContent
        case media
        case arbitraryLoads
        /// Nothing else applies, so the default does.
        case standard
    }

    package internal(set) var effectivePolicy: EffectivePolicy
    package let cause: Cause
    /// The key that decides, if one does. Under the default, it is the key that cancels `NSAllowsArbitraryLoads`.
    package let location: KeyLocation?
    package internal(set) var uncertainties: [Uncertainty] = []
    package internal(set) var isPinned = false
    /// A pin list that nothing can match makes every TLS connection fail.
    package internal(set) var isBlockedByPins = false

    package var isCertain: Bool { uncertainties.isEmpty }

    /// The key of the entry that decides, be it the app's or Apple's.
    package var entryKey: String? {
        switch cause {
        case .entry(let key), .builtInEntry(let key): key
        default: nil
        }
    }

    /// Whether the app, rather than Apple's built-in entries, allows plain HTTP.
    package var appAllowsCleartext: Bool {
        if case .builtInEntry = cause { return false }
        return effectivePolicy.cleartext
    }

    /// The least safe view of two outcomes, either of which may hold. Where they differ, it carries `uncertainty`.
    ///
    /// It allows what either allows. The cause is that of the one that is weaker in the gravest aspect, or this
    /// one's in a tie.
    func merged(with other: Decision, uncertainty: Uncertainty) -> Decision {
        let difference = effectivePolicy.gravestDifference(from: other.effectivePolicy)

        var merged = self
        if let difference, other.effectivePolicy.isWeaker(than: effectivePolicy, in: difference) {
            merged = other
        }
        merged.effectivePolicy = effectivePolicy.union(other.effectivePolicy)
        merged.isPinned = isPinned && other.isPinned
        merged.isBlockedByPins = isBlockedByPins && other.isBlockedByPins

        if difference != nil || isPinned != other.isPinned {
            merged.uncertainties = (merged.uncertainties + [uncertainty]).uniqued()
        }
        return merged
    }
}
