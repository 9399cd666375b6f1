import Captures
import Hosts
import Support

/// What the user has told the analyses.
package struct AuditSettings: Sendable {
    /// It is the default, so that no gate changes when a family is added.
    package static let defaultFamily = "network"

    /// The families of rules that run.
    package var families: Set<String> = [defaultFamily]
    /// The user's own rules, which run whatever their families.
    package var userRules: [Rule] = []
    /// Whether a report needs the list of components, whichever families run.
    package var listsComponents = false
    package var team = TeamPolicy()
    /// Recorded requests count for the main app, and the rows of an App Privacy Report for the bundles they name.
    package var captures: [Capture] = []
    /// For what expires. It is passed in, so that an audit never reads a clock.
    package var today: Day

    package init(today: Day) {
        self.today = today
    }

    package var runsDefaultFamily: Bool { families.contains(Self.defaultFamily) }
    package var runsOtherFamily: Bool { families.contains { family in family != Self.defaultFamily } }

    package func runs(_ rule: Rule) -> Bool {
        families.contains(rule.family) || userRules.contains { own in own === rule }
    }

    /// Whether a capture does not say which app it is about.
    package var needsOneApp: Bool { captures.contains(where: \.belongsToOneApp) }
}

/// What a team demands of its own app, from its config.
package struct TeamPolicy: Sendable {
    package var firstPartyDomains: [Host] = []
    package var requiredPins: [Host] = []

    package init() {}
}
