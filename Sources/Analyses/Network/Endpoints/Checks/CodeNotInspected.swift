import Bundles
import RuleEngine
import Strings
import Support

func checkCodeNotInspected(_ context: EndpointContext) -> [Observation] {
    let gaps = context.bundle.coverage.gaps
    guard let first = gaps.first else { return [] }
    let names = gaps.map { gap in "\(gap.file.lastPathComponent) (\(gap.reason.rawValue))" }
    var message: Message = """
        Some code could not be read, so its URLs and calls are not reported, and no exception is called unused. \
        A complete, decrypted copy or --traffic would help.
        """
    message.append(detail: "The code is that of \(names.listed()).")
    return [Observation(location: .file(first.file), message: message, evidence: gaps.map(Evidence.hiddenCode))]
}
