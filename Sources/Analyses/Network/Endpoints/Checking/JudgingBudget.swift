import Strings
import Support

/// Limits how many host references the checks may evaluate for one input. A framework's URLs are extracted once, but
/// are evaluated again for each bundle that loads the framework, and for each policy of that bundle.
struct JudgingBudget {
    private static let error = InputError(
        "it is over the limit of 150,000 URLs and host names to judge, counting each bundle and policy that has them, "
            + "and an unencrypted URL twice")

    private var remaining = 150_000

    mutating func spend(on files: [FileEvidence], underPolicies policies: Int) throws(InputError) {
        // Rejects a bundle that is far over the limit without iterating over its host references.
        let count = files.reduce(0) { sum, file in sum + file.references.count }
        guard count * policies <= remaining else { throw Self.error }

        // An unencrypted URL counts twice, since it may become a finding and a suggested domain exception.
        let unencrypted = files.reduce(0) { sum, file in sum + file.references.count(where: \.isCleartext) }
        remaining -= (count + unencrypted) * policies
        guard remaining >= 0 else { throw Self.error }
    }
}
