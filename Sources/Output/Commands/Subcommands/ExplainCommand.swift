import Bundles
import Gate
import Hosts
import Redaction
import Reports
import RuleEngine
import Support
import TransportPolicy

/// `ipa-audit explain`: says whether the app may load a URL, and why.
enum ExplainCommand {
    static func run(_ invocation: Invocation) throws(InputError) -> Verdict {
        let url = invocation.words[1]
        guard let address = WebAddress(typed: url) else {
            let wanted = "an http, https, ws or wss URL with a valid host, nor a bare host"
            throw InputError("\"\(URLMask.masked(url))\" is not \(wanted)")
        }
        let os = invocation[.os].flatMap { text in OSVersion(text) }
        guard os != nil || !invocation.has(.os) else { throw InputError("--os takes a version such as 17 or 16.4") }
        let api = invocation[.via].flatMap(LoadingAPI.init) ?? .urlSession

        return try Answer.print(aboutBundleOf: invocation) { bundle, style in
            let explanation = Explanation(bundle: bundle, address: address, api: api, os: os)
            return invocation.format == .json ? explanation.json.document : text(of: explanation, style: style)
        }
    }

    private static func text(of explanation: Explanation, style: TextStyle) -> String {
        let address = explanation.address
        var page = TextPage(style)
        page.heading(
            "\(address.scheme) to \(address.host), through \(explanation.api.title), in \(explanation.bundle.label)")
        for answer in explanation.answers {
            let decision = answer.decision
            // Cleartext that is allowed is as bad as HTTPS that is blocked.
            let isBad = answer.isAllowed == explanation.isCleartext
            let verdict = answer.isAllowed ? "ALLOWED " : "BLOCKED "
            let label = Stroke(verdict, isBad ? .red : .green)
            page.blank()
            page.paragraph("on \(answer.span)", label: label)
            page.paragraph(facts(of: decision), indent: 2)
            page.paragraph(decision.fullReason, indent: 2)
            for uncertainty in decision.uncertainties {
                page.paragraph(uncertainty.sentence, indent: 2, label: Stroke("Uncertain: ", .yellow))
            }
            if let key = decision.location { page.excerpt(of: .key(key)) }
        }
        return page.text
    }

    /// "HTTP: blocked. Min TLS: 1.2. Forward secrecy: required. Pinned: no."
    private static func facts(of decision: Decision) -> String {
        let withNIAP = decision.effectivePolicy.requiresNIAP
        let columns = zip(
            EffectivePolicy.headings(withNIAP: withNIAP), decision.effectivePolicy.cells(withNIAP: withNIAP))
        var facts = columns.map { heading, cell in "\(heading): \(cell.text)." }
        facts.append(decision.isPinned ? "Pinned: yes." : "Pinned: no.")
        return facts.joined(separator: " ")
    }
}
