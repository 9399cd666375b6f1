import Bundles
import Endpoints
import RuleEngine
import Strings
import Support

extension Topic {
    package static let sessionMinimum = Topic("session-minimum")
    package static let sessionMaximum = Topic("session-maximum")
    package static let networkVersion = Topic("network-version")
    package static let secureTransportVersion = Topic("secure-transport-version")

    package static let sessionTrust = Topic("session-trust")
    package static let connectionTrust = Topic("connection-trust")
    package static let webViewTrust = Topic("web-view-trust")
    package static let streamTrust = Topic("stream-trust")
}

extension TLSSetting {
    var topic: Topic {
        switch interface {
        case .urlSession: bound == .minimum ? .sessionMinimum : .sessionMaximum
        case .network: .networkVersion
        case .secureTransport: .secureTransportVersion
        }
    }
}

extension CallEvent {
    /// Nil unless it is about trust, and it is known whom that serves.
    var topicOfTrust: Topic? {
        switch self {
        case .bypassesTrust(.handler(let client)), .touchesTrust(let client?):
            switch client {
            case .urlSession: .sessionTrust
            case .urlConnection: .connectionTrust
            case .webView: .webViewTrust
            }
        case .bypassesTrust(.setting(let isUnderATS)): isUnderATS ? .sessionTrust : .streamTrust
        default: nil
        }
    }
}

/// The calls that could not be decided. Under ATS they are no finding, but OWASP's tests ask about them all the same.
struct CallHints {
    private static let undecidedTrust = "Code that decides on certificates, as pinning also does"

    private let bundle: AppBundle
    private let code: BundleCalls
    /// Asked once, since a bundle can have many signs and many calls.
    private let possibleClients: [Topic]

    init(bundle: AppBundle, code: BundleCalls) {
        self.bundle = bundle
        self.code = code
        possibleClients = bundle.evidence.shows(.webView) ? [.sessionTrust, .webViewTrust] : [.sessionTrust]
    }

    var all: [Hint] { code.all.flatMap(hints) + hintsOfImports }

    private func hints(of call: SeenCall) -> [Hint] {
        switch call.event {
        case .setsTLSVersion(let setting) where setting.version == .unknown && setting.bound == .maximum:
            [Hint(setting.topic, "A maximum that the call does not show", name: call.subject)]
        case .touchesTrust:
            hintsOfTrust(about: call.event.topicOfTrust, in: call.subject)
        case .bypassesTrust where call.isConditional:
            hintsOfTrust(about: call.event.topicOfTrust, in: call.subject)
        default:
            []
        }
    }

    /// An import of which no call was found.
    private var hintsOfImports: [Hint] {
        let unexplained = bundle.evidence.uses(of: .customTrust).filter { use in
            code.byFile[use.file]?.explainsItsTrustCalls != true
        }
        return unexplained.flatMap { use in hintsOfTrust(about: nil, in: use.file.lastPathComponent) }
    }

    /// Without a topic, the code may serve any client that the bundle has.
    private func hintsOfTrust(about topic: Topic?, in name: String) -> [Hint] {
        let topics = topic.map { topic in [topic] } ?? possibleClients
        return topics.map { topic in Hint(topic, Self.undecidedTrust, name: name) }
    }
}
