import Bundles
import Matching
import RuleEngine
import Support

func checkTrustOverridePossible(_ context: CallContext) -> [Observation] {
    guard !context.code.trust.isEmpty else { return [] }
    let openToSessions = context.placesWithoutATS(includingWebViews: false)
    // The key for web content loosens nothing for the delegate of a URLSession or an NSURLConnection.
    let uses = context.code.trust.filter { use in
        use.isUndecided && use.isUnderATS && (use.mayServeWebView || !openToSessions.isEmpty)
    }
    let places = context.placesWithoutATS(includingWebViews: uses.contains(where: \.mayServeWebView))
    let evidence = uses.map(\.evidence).uniqued()
    guard !places.isEmpty, let first = evidence.first else { return [] }
    let message: Message = """
        The code checks certificates itself, and ATS would let it accept an invalid one for \(places.listed()). \
        The scan could not tell whether it does, or whether it only pins certificates.
        """
    var observation = Observation(location: .file(first.origin), message: message, confidence: .low, evidence: evidence)
    observation.askToReadEvidence()
    return [observation]
}
