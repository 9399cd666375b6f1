import Evidence
import Plist
import Support
import TransportPolicy

/// A bundle that runs as its own process, and so obeys its own Info.plist.
package struct AppBundle: Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case app
        case appExtension = "extension"
        case watchApp = "watch-app"
        case appClip = "app-clip"
        case xpcService = "xpc-service"
        case helperApp = "helper-app"
    }

    package let path: String
    package let kind: Kind
    /// Lies inside another bundle.
    package let isNested: Bool
    package let identifier: String?
    package let name: String?
    package let version: String?
    package let build: String?
    package let plistFile: String
    package let policy: BundlePolicy
    /// The executable or the key that gave the SDK.
    package let sdkSource: KeyLocation?
    /// TrustKit's configuration, with the duplicate that wins in its plist.
    package let trustKit: (settings: PlistValue, winner: DuplicateWinner)?
    package internal(set) var evidence = BundleEvidence()

    /// What findings and waivers call it.
    package var label: String { identifier ?? path }
}

/// What a bundle's code, resources and recorded traffic show.
package struct BundleEvidence: Sendable {
    /// An executable whose strings could not be read.
    package struct Gap: Sendable {
        package enum Reason: String, Sendable {
            case encrypted, missing
        }

        package let file: String
        package let reason: Reason

        package init(file: String, reason: Reason) {
            self.file = file
            self.reason = reason
        }
    }

    package enum Coverage: String, Sendable {
        case notSearched = "not-searched"
        /// An executable is encrypted or missing, or a member could not be read.
        case partial
        case complete
    }

    package var wasSearched = false
    package var hasUnreadMembers = false
    package var gaps: [Gap] = []
    /// Archives among the resources, whose content is not searched.
    package var packedFiles: [String] = []
    package var signs: [SignUse] = []
    /// One list for each host, in host order, best evidence first.
    package private(set) var hosts: [[Sighting]] = []

    package init() {}

    package var coverage: Coverage {
        !wasSearched ? .notSearched : gaps.isEmpty && !hasUnreadMembers ? .complete : .partial
    }
    package var hasTraffic: Bool { hosts.contains { $0[0].standing == .captured } }

    /// The best URL of each host. A bare name is no endpoint.
    package var endpoints: [Sighting] {
        hosts.compactMap { sightings in
            sightings.first { $0.isCleartext && $0.standing > .prose } ?? (sightings[0].isURL ? sightings[0] : nil)
        }
    }

    package func uses(_ sign: Sign) -> [SignUse] { signs.filter { $0.sign == sign } }

    package mutating func add(_ sightings: [Sighting]) {
        hosts = (hosts.joined() + sightings).grouped(by: \.host).map { $0.sorted { $0.outranks($1) } }
            .sorted { $0[0].host < $1[0].host }
    }
}

/// All that was learnt of one input.
package struct Inspection: Sendable {
    package let path: String
    package internal(set) var isBarePlist = false
    package internal(set) var sha256: String?
    package internal(set) var bundles: [AppBundle] = []
    package var errors: [InputError] = []

    package init(path: String) {
        self.path = path
    }

    package var mainIndex: Int? { bundles.firstIndex { $0.kind == .app && !$0.isNested } ?? bundles.indices.first }
    package var main: AppBundle? { mainIndex.map { bundles[$0] } }
}
