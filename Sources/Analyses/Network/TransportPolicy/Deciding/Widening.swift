import Hosts

/// A request that one policy allows and an earlier one did not.
package struct Widening: Hashable, Sendable {
    package let host: Host
    /// What allows it now.
    package let cause: Decision.Cause
    /// The way in which it is less protected.
    package let aspect: EffectivePolicy.Aspect
}
