import Hosts
import RuleEngine

/// The part of the policy that a finding reports. A baseline suppresses the finding unless that part now allows more.
package enum Permission: Grounds {
    /// What this cause allows in the given aspect, or in any aspect if that is nil.
    case granted(by: Decision.Cause, EffectivePolicy.Aspect? = nil)
    /// Plain HTTP to these hosts. `detailing` is the finding, if any, to which this one only adds detail.
    case cleartext(to: [Host], detailing: FindingKey? = nil)
    /// The finding is about a setting that allows nothing by itself.
    case nothing
}
