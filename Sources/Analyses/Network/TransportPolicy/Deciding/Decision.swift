import Plist
import Support

/// What ATS lets one request do, and why.
package struct Decision: Sendable {
    /// What determines the decision. The cases are listed in the order in which they are tried.
    package enum Cause: Hashable, Sendable {
        case osPredatesATS
        case sdkPredatesATS
        /// The app's entry of `NSExceptionDomains` with this key.
        case entry(String)
        /// Apple's built-in exception with this key.
        case builtInEntry(String)
        case localHost
        /// The host is an IP address, which ATS does not cover on older systems and SDKs.
        case address
        case webContent
        case media
        case arbitraryLoads
        /// Nothing else applies, so the default does.
        case standard
    }

    package internal(set) var effectivePolicy: EffectivePolicy
    package let cause: Cause
    /// The key that determines the decision, if any. For `.standard`, the key that overrides `NSAllowsArbitraryLoads`.
    package let location: KeyLocation?
    package internal(set) var uncertainties: [Uncertainty] = []
    package internal(set) var isPinned = false
    /// A pin list that nothing can match makes every TLS connection fail.
    package internal(set) var isBlockedByPins = false

    package var isCertain: Bool { uncertainties.isEmpty }

    /// The key of the domain exception that applies, whether it is the app's or built in.
    package var entryKey: String? {
        switch cause {
        case .entry(let key), .builtInEntry(let key): key
        default: nil
        }
    }

    /// Whether plain HTTP is allowed for a reason other than Apple's built-in exceptions.
    package var appAllowsCleartext: Bool {
        if case .builtInEntry = cause { return false }
        return effectivePolicy.cleartext
    }

    /// Combines two possible decisions into the least safe one, and adds `uncertainty` if they differ.
    ///
    /// The result allows whatever either decision allows. Its cause comes from the decision that is weaker in the most
    /// severe aspect that differs, or from `self` on a tie.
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
