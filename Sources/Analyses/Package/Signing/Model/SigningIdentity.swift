import Bundles
import Plist

/// A bundle's identity according to its signature and profile. Nothing here says whether those can be trusted.
package struct SigningIdentity: Sendable {
    package var distribution = Distribution.unknown
    /// The entitlements in the executable's signature.
    package var entitlements: [PlistEntry] = []
    package var team: String?
    /// How many devices the profile lists. Their ids are never kept.
    package var deviceCount: Int?
}

/// What kind of build a bundle is.
package enum Distribution: String, Sendable {
    case development
    case adHoc = "ad-hoc"
    case enterprise
    /// Built for upload to the App Store.
    case appStore = "app-store"
    /// Downloaded from the App Store, which re-signed it.
    case storeDownload = "store-download"
    case simulator
    /// Without a signature, or without a certificate.
    case unsigned
    case unknown

    /// Whether the build is meant for people other than its developers.
    package var isForUsers: Bool { [.adHoc, .enterprise, .appStore, .storeDownload].contains(self) }
}

extension AppBundle {
    /// Known only if the code was searched and a family other than the default one ran.
    package var signingIdentity: SigningIdentity { facts[SigningIdentity.self] ?? SigningIdentity() }
}
