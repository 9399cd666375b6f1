import Hosts

/// A request that one policy allows and an earlier one did not.
package struct Widening: Hashable, Sendable {
    package let host: Host
    /// What allows the request now.
    package let cause: Decision.Cause
    /// The way in which the request is less protected.
    package let aspect: EffectivePolicy.Aspect
}
