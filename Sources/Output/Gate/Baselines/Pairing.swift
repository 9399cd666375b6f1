import Bundles
import RuleEngine

/// The bundles of an input, matched with those of its earlier release.
struct Pairing {
    /// For each current bundle, the matching bundle in the baseline, if any.
    let earlier: [EarlierBundle?]
    /// The earlier bundles that the app no longer has.
    let removed: [EarlierBundle]
}
