import Hosts
import RuleEngine

/// The part of the policy that a finding reports. A baseline passes the finding unless that part allows more.
package enum Permission: Grounds {
    /// What this cause allows; in one aspect, or with nil in any.
    case granted(by: Decision.Cause, EffectivePolicy.Aspect? = nil)
    /// Plain HTTP to these hosts. `detailing` is the finding, if any, to which this one only adds detail.
    case cleartext(to: [Host], detailing: FindingKey? = nil)
    /// It comes with a setting that allows nothing of itself.
    case nothing
}
