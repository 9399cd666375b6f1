import Bundles
import RuleEngine
import Strings
import Support

func checkCodeNotInspected(_ context: EndpointContext) -> [Observation] {
    let gaps = context.bundle.coverage.gaps
    guard let first = gaps.first else { return [] }
    let names = gaps.map { gap in "\(gap.file.lastPathComponent) (\(gap.reason.rawValue))" }
    var message: Message =
        """
        Some code could not be read, so its URLs and calls were not checked, and unused ATS exceptions cannot be \
        detected.
        """
    let isEncrypted = gaps.contains { gap in gap.reason == .encrypted }
    let advice = isEncrypted ? "Audit a decrypted copy of the app" : "Audit a complete copy of the app"
    let alternative = context.hasCapture ? "" : ", or record its traffic and pass that with --traffic"
    message.append("\(advice)\(alternative).")
    message.append(detail: "This affects \(names.listed()).")
    let evidence = gaps.map(Evidence.hiddenCode)
    return [Observation(location: .file(first.file), message: message, evidence: evidence)]
}
