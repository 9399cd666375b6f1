import Bundles
import Matching
import RuleEngine

/// Whom a piece of code serves that decides on certificates. The rule's data and callbacks.yaml name more topics.
extension Topic {
    static let sessionTrust = Topic("session-trust")
    package static let connectionTrust = Topic("connection-trust")
    package static let webViewTrust = Topic("web-view-trust")
    /// A call that loosens trust, or makes a credential, outside any callback that was found.
    static let customTrust = Topic("custom-trust")
    /// Any other call that has a say in trust, and whose client is not known.
    static let otherTrust = Topic("other-trust")
}

/// A callback or a setting that accepts any certificate, or that could not be decided.
struct TrustUse: Sendable {
    enum Verdict: Sendable {
        case bypass(Message, isConditional: Bool)
        case undecided
    }

    let verdict: Verdict
    let topics: Set<Topic>
    let evidence: Evidence

    init(_ verdict: Verdict, topics: Set<Topic>, evidence: Evidence) {
        self.verdict = verdict
        self.topics = topics
        self.evidence = evidence
    }

    init(_ match: Match) {
        let message = match.isFinding ? match.message(files: [match.file]) : nil
        self.init(
            message.map { message in .bypass(message, isConditional: match.isConditional) } ?? .undecided,
            topics: match.topics, evidence: match.evidence)
    }

    var location: Location { evidence.location ?? .file(evidence.origin) }

    /// Whether it serves a client that ATS governs.
    var isUnderATS: Bool { !topics.isDisjoint(with: [.sessionTrust, .connectionTrust, .webViewTrust, .customTrust]) }

    /// Whether it is in a web view's delegate, or in code that any delegate may call.
    var mayServeWebView: Bool { !topics.isDisjoint(with: [.webViewTrust, .customTrust]) }

    var isUndecided: Bool {
        if case .undecided = verdict { true } else { false }
    }
}
