import Bundles
import Endpoints
import Hosts
import RuleEngine
import Strings
import Support
import TransportPolicy

/// Hints about hosts that may need a pin. Only the app's developers know which do, so these are not findings.
struct PinningHints {
    private let bundle: AppBundle
    private let inspection: Inspection
    private let team: TeamPolicy
    private let pins: DeclaredPins

    init(for bundle: AppBundle, of inspection: Inspection, team: TeamPolicy, on today: Day) {
        self.bundle = bundle
        self.inspection = inspection
        self.team = team
        pins = DeclaredPins(of: bundle, on: today)
    }

    var all: [Hint] { aboutRequiredHosts + aboutOtherHosts + aboutUnseenFirstParty + aboutOldSystems + aboutConfig }

    private var aboutConfig: [Hint] {
        guard isMain, team.requiredPins.isEmpty, !(aboutOtherHosts + aboutUnseenFirstParty).isEmpty else { return [] }
        return [Hint(.unpinned, "To get a verdict, list the hosts that need a pin under requirePins in the config")]
    }

    private var isMain: Bool { bundle.path == inspection.main?.path }

    /// The `pin-missing` rule covers the main app, but the main app's pins do not apply to its extensions.
    private var aboutRequiredHosts: [Hint] {
        guard !isMain, !team.requiredPins.isEmpty else { return [] }
        let used = Set(bundle.usedHosts)
        let inReach = bundle.coverage.isComplete ? team.requiredPins.filter(used.contains) : team.requiredPins
        return inReach.filter { host in pins.enforcer(for: host) == nil }.map { host in
            Hint(.unpinned, "Required hosts that another bundle may use without a pin", name: host.name)
        }
    }

    private var aboutOtherHosts: [Hint] {
        let knowsFirstParty = !team.firstPartyDomains.isEmpty
        // If the config has `requirePins` but no `firstPartyDomains`, only the required hosts matter.
        guard knowsFirstParty || team.requiredPins.isEmpty else { return [] }

        let hasPins = !pins.domains.isEmpty
        var hints: [Hint] = []
        if isMain, !hasPins {
            hints.append(Hint(.unpinned, "The app's plist pins no host"))
        } else if !bundle.coverage.isComplete {
            hints.append(Hint(.unpinned, "Code that was not read may name hosts without a pin"))
        }

        let required = Set(team.requiredPins)
        let candidates = knowsFirstParty ? bundle.usedHosts.filter(isFirstParty) : bundle.usedHosts
        let unpinned = candidates.filter { host in
            !required.contains(host) && (!hasPins || pins.enforcer(for: host) != .ats)
        }
        let lead = knowsFirstParty ? "First-party hosts without an ATS pin" : "Hosts without an ATS pin"
        return hints + unpinned.map { host in Hint(.unpinned, lead, name: host.name) }
    }

    /// If the app references no first-party host, it builds those names at run time or `firstPartyDomains` is wrong.
    private var aboutUnseenFirstParty: [Hint] {
        guard isMain, !team.firstPartyDomains.isEmpty, team.requiredPins.isEmpty else { return [] }
        let namesOne = inspection.bundles.contains { other in other.usedHosts.contains(where: isFirstParty) }
        return namesOne ? [] : [Hint(.unpinned, "The app names no host of firstPartyDomains")]
    }

    private var aboutOldSystems: [Hint] {
        let target = bundle.target
        let hasPinsOfATS = pins.domains.contains { domain in domain.enforcer == .ats }
        guard hasPinsOfATS, target.oldestOS < target.milestones.pins else { return [] }
        let span = target.span(from: target.oldestOS, before: target.milestones.pins)
        return [Hint(.unpinned, "The app supports OS versions that ignore NSPinnedDomains", name: span)]
    }

    private func isFirstParty(_ host: Host) -> Bool {
        team.firstPartyDomains.contains { domain in host.isWithin(domain.name) }
    }
}

extension AppBundle {
    /// The hosts that the bundle references, except those that appear only in prose. A host on a private network needs
    /// a pin as much as any other.
    fileprivate var usedHosts: [Host] {
        evidence.hosts.filter { named in named.best.urlContext > .prose && !named.host.isLoopback }.map(\.host)
    }
}
