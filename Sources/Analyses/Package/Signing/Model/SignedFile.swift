import CodeSigning
import Cryptography
import Plist
import Support

/// The hashes of one file, for comparison with CodeResources and code directories.
struct FileHashes: Sendable {
    /// Nil if no CodeResources file needs SHA-1.
    let sha1: [UInt8]?
    let sha256: [UInt8]
    /// Computed only for Info.plist and CodeResources, whose hashes a code directory holds.
    var sha384: [UInt8]?

    /// The expected hash may be cut short.
    func matches(_ expected: [UInt8], by algorithm: Digest.Algorithm) -> Bool {
        let own: [UInt8]? =
            switch algorithm {
            case .md5: nil
            case .sha1: sha1
            case .sha256: sha256
            case .sha384, .sha512: sha384
            }
        return expected.count >= CodeDirectory.shortHashSize && own?.starts(with: expected) == true
    }
}

/// What the signatures of one Mach-O file show, over all its slices.
struct SignedCode: Sendable {
    /// A code directory's hash of Info.plist or CodeResources.
    struct Binding: Hashable, Sendable {
        let slot: CodeSignature.Slot
        let algorithm: Digest.Algorithm
        let hash: [UInt8]
    }

    /// Whether every slice's header names the simulator.
    var statesSimulator = false
    /// Whether it is a dynamic library or a plug-in, which a process loads.
    var isLibrary = false
    /// Whether some slice has no signature, or one without a certificate.
    var lacksCertificate = false
    var isSigned = false
    /// Whether some slice has a CMS message, or a signature too damaged to tell.
    var hasMessage = false
    /// Whether a signature could not be read, or holds entitlements that are not the signed ones.
    var isUnread = false
    /// What differs from the signature, each as a phrase.
    var modifications: [String] = []
    /// Why the signer cannot be trusted, each as a phrase.
    var distrust: [String] = []

    var signers: [Signer] = []
    var bindings: [Binding] = []
    var shortHashes: [[UInt8]] = []
    var newestVersion = 0
    /// As a code directory states it.
    var statedTeam: String?
    var entitlements: [PlistEntry] = []

    /// The team that signs Xcode and its libraries.
    private static let applesTeam = "59GAB85EFG"

    /// A certificate that Apple issued outranks what the signer wrote.
    var team: String? { signers.lazy.compactMap(\.team).first ?? statedTeam }
    var isFromStore: Bool { signers.contains { signer in signer.kind == .store } }
    var isApples: Bool { team == Self.applesTeam || signers.contains { signer in signer.kind == .apple } }
}

/// The certificate whose key made a signature. Its subject may name a person, and so is not kept.
struct Signer: Sendable {
    enum Kind: Sendable {
        case developer
        /// The App Store or TestFlight.
        case store
        /// Apple, for its own software.
        case apple
    }

    /// The SHA-256 of the certificate.
    let fingerprint: [UInt8]
    let expiry: Day
    let kind: Kind
    /// Known only for a developer's certificate that Apple issued.
    let team: String?
    let maySignCode: Bool
}

/// A provisioning profile as it was read.
struct EmbeddedProfile: Sendable {
    /// Nil if it cannot be read.
    var profile: ProvisioningProfile?
    /// Why the profile cannot be trusted, as a phrase.
    var distrust: String?
}

/// A `CodeResources` as it was read.
struct StoredSeal: Sendable {
    /// Nil if it is malformed.
    let seal: Seal?
}
