import Bundles
import Endpoints
import Hosts
import RuleEngine
import Strings

/// What a call does, as far as its arguments are known.
enum CallEvent: Hashable, Sendable {
    case bypassesTrust(TrustBypass)
    /// Code that has a say in trust, and that could not be judged. Outside a handler, it is not known whom it serves.
    case touchesTrust(TrustClient?)
    case setsTLSVersion(TLSSetting)
    case connects(PlainConnection)
    case loadsURL(String)

    var loweredSetting: TLSSetting? {
        guard case .setsTLSVersion(let setting) = self, case .old = setting.version else { return nil }
        return setting
    }

    var isOpenQuestionOfTrust: Bool {
        if case .touchesTrust = self { true } else { false }
    }

    var isHarmless: Bool {
        guard case .setsTLSVersion(let setting) = self else { return false }
        return setting.version == .current
    }
}

/// What asks a challenge handler.
enum TrustClient: Sendable {
    case urlSession, urlConnection, webView
}

/// A way in which code accepts a bad certificate.
enum TrustBypass: Hashable, Sendable {
    case handler(TrustClient)
    /// A constant turns validation off.
    case setting(isUnderATS: Bool)
}

/// A bound on the versions of TLS.
struct TLSSetting: Hashable, Sendable {
    enum Bound: String, Sendable {
        case minimum, maximum
    }

    enum Version: Hashable, Sendable {
        /// Below TLS 1.2, by its name.
        case old(String)
        case current
        case unknown
    }

    let bound: Bound
    let interface: TLSInterface
    var version = Version.unknown
}

/// A connection without TLS.
struct PlainConnection: Hashable, Sendable {
    let isSocket: Bool
    let host: Host?
    let port: Int?
}

/// One event at its place in an executable.
struct SeenCall: Hashable, Sendable {
    let event: CallEvent
    /// The call with its argument, for people.
    let text: String
    let file: String
    /// Nil where the executable has no name for it.
    let function: String?
    let address: UInt64
    /// Whether the function can also end without making the call.
    var isConditional = false

    var location: Location { .function(function, address: address, file: file) }
    var evidenceItem: Evidence { .symbol(text, at: location) }
}

/// What the code of one executable does.
struct FileCalls: Sendable {
    var calls: [SeenCall] = []
    /// Whether some challenge handler was shown to accept no bad certificate.
    var hasSoundHandler = false
    /// Why some of the code, or all of it, was not followed.
    var gap: Coverage.UnfollowedCode.Reason?
}
