import Strings
import Support

/// How many sightings the checks of one input may judge. The search finds a framework's URLs once, but each bundle
/// that loads it, and each policy of that bundle, judges them anew.
struct JudgingBudget {
    private static let error = InputError(
        "it is over the limit of 150,000 URLs and host names to judge, counting each bundle and policy that has them, "
            + "and an unencrypted URL twice")

    private var remaining = 150_000

    mutating func spend(on files: [FileEvidence], underPolicies policies: Int) throws(InputError) {
        // The count alone settles a bundle that is far over, without a pass over its sightings.
        let count = files.reduce(0) { sum, file in sum + file.references.count }
        guard count * policies <= remaining else { throw Self.error }

        // An unencrypted URL may become a finding and an entry of the suggestion.
        let unencrypted = files.reduce(0) { sum, file in sum + file.references.count(where: \.isCleartext) }
        remaining -= (count + unencrypted) * policies
        guard remaining >= 0 else { throw Self.error }
    }
}
