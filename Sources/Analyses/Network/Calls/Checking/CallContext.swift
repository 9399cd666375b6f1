import Bundles
import Endpoints
import Hosts
import RuleEngine
import Strings
import Support
import TransportPolicy

/// What the executables of one bundle do.
struct BundleCalls: Sendable {
    var all: [SeenCall] = []
    var byFile: [String: FileCalls] = [:]
}

/// All that a check of calls may look at.
struct CallContext: BundleUnderPolicy {
    let bundle: AppBundle
    let policy: Policy
    let code: BundleCalls

    /// Where ATS lets code loosen the checks on certificates, as a list of phrases. Empty if it does so nowhere.
    func placesWithoutATS(includingWebViews: Bool) -> [String] {
        if decide(.unlisted).effectivePolicy.cleartext { return ["any host without an entry"] }
        var places = entries.filter { entry in entry.isPublic && entry.effectivePolicy.cleartext }.map(\.key)
        if includingWebViews, decide(.unlisted, via: .webView).effectivePolicy.cleartext {
            places.insert("web views", at: 0)
        }
        return places
    }

    /// What is left to read of a sign that imports show. For each file that has the sign, that is the calls which
    /// `isOpen`, and the import itself unless the file was followed in full and `explainsIndicator`.
    func openQuestions(
        about indicator: APIIndicator, isOpen: (CallEvent) -> Bool, explainsIndicator: (FileCalls) -> Bool
    ) -> [Evidence] {
        bundle.evidence.uses(of: indicator).flatMap { use in
            let file = code.byFile[use.file] ?? FileCalls()
            let open = file.calls.filter { call in isOpen(call.event) }.map(\.evidenceItem).uniqued()
            let isAccountedFor = file.gap == nil && explainsIndicator(file)
            return isAccountedFor ? open : open + [.symbol(use.symbol, at: .file(use.file))]
        }
    }

    var openQuestionsOfTrust: [Evidence] {
        openQuestions(about: .customTrust, isOpen: \.isOpenQuestionOfTrust, explainsIndicator: \.explainsItsTrustCalls)
    }
}

extension FileCalls {
    /// Whether there is a verdict on some call that has a say in trust.
    var explainsItsTrustCalls: Bool {
        hasSoundHandler
            || calls.contains { call in
                switch call.event {
                case .touchesTrust, .bypassesTrust(.handler): true
                default: false
                }
            }
    }
}

extension SeenCall {
    /// The executable's name stands in for a function's, so that the fingerprint outlives a rebuild.
    var subject: String { function ?? file.lastPathComponent }

    /// "-[Client load]", or "A function of Shop", to start a sentence.
    var actor: Message { function == nil ? "A function of \(name: subject)" : "\(name: subject)" }
}

extension Observation {
    /// About calls that share a subject. `surest` is the one that the message speaks of.
    init(subject: String, surest: SeenCall, among calls: [SeenCall], message: Message, confidence: Confidence) {
        self.init(subject: subject, location: surest.location, message: message, confidence: confidence)
        addEvidence(([surest] + calls).map(\.evidenceItem))
    }

    /// About what could not be decided. Nil if nothing is open.
    init?(toRead evidenceItems: [Evidence], message: Message, confidence: Confidence) {
        guard let first = evidenceItems.first else { return nil }
        var message = message
        let functions = evidenceItems.compactMap(\.location?.functionName).uniqued()
        if !functions.isEmpty { message.append("Read \(functions.listed(limit: 3)).") }
        self.init(location: .file(first.origin), message: message, confidence: confidence, evidence: evidenceItems)
    }
}
