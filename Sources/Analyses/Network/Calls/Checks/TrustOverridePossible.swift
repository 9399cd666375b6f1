import Bundles
import Matching
import RuleEngine
import Support

func checkTrustOverridePossible(_ context: CallContext) -> [Observation] {
    let places = context.placesWithoutATS(includingWebViews: true)
    let evidence = context.code.trust.filter { use in use.isUndecided && use.isUnderATS }.map(\.evidence).uniqued()
    guard !places.isEmpty, let first = evidence.first else { return [] }

    let message: Message = """
        The code makes its own decisions about certificates, and ATS lets it loosen them for \(places.listed()). \
        The same calls also serve pinning.
        """
    var observation = Observation(location: .file(first.origin), message: message, confidence: .low, evidence: evidence)
    observation.askToReadEvidence()
    return [observation]
}
