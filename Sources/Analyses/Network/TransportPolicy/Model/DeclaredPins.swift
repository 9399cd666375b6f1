import Bundles
import Hosts
import Support

/// The pins that a bundle's plist declares and that take effect: those of ATS, and those of TrustKit.
package struct DeclaredPins {
    /// The component that enforces a pin.
    package enum Enforcer: String, Sendable {
        case ats = "ATS"
        case trustKit = "TrustKit"
    }

    package struct Domain: Hashable, Sendable {
        package let name: String
        package let includesSubdomains: Bool
        package let enforcer: Enforcer
    }

    private let policy: BundlePolicy
    private let trustKit: TrustKitConfiguration
    private let today: Day

    package init(of bundle: AppBundle, on today: Day) {
        policy = bundle.policy
        trustKit = TrustKitConfiguration(in: bundle.plist.document)
        self.today = today
    }

    /// In the order of the plist.
    package var domains: [Domain] {
        let ofATS = policy.variants.flatMap(\.pins.working).compactMap { pin in
            pin.pattern.host.map { host in
                Domain(name: host.name, includesSubdomains: pin.includesSubdomains, enforcer: .ats)
            }
        }
        return (ofATS + trustKit.enforcedDomains(on: today)).uniqued()
    }

    /// Nil for a host without a pin.
    package func enforcer(for host: Host) -> Enforcer? {
        if policy.decide(Request(host)).isPinned { return .ats }
        return trustKit.enforcesPins(for: host, on: today) ? .trustKit : nil
    }
}
