import Bundles
import Endpoints
import Plist
import Strings
import Support
import TransportPolicy

/// The strictest ATS dictionary that keeps a bundle's observed traffic working. Each draft is validated, so that the
/// suggestion never allows a request that the bundle's own dictionary blocks.
package struct Suggestion: Sendable {
    let dictionary: [PlistEntry]
    /// Notes on the dictionary as a whole: what was removed, and what to test.
    let notes: [String]
    /// The reason for keeping or adding each key, by key name or domain.
    let reasons: [String: String]
    /// What App Review will ask about.
    let review: [String]

    package init(for bundle: AppBundle) {
        let draft = Self.settledDraft(for: bundle)
        dictionary = Key.withoutSecrets(draft.dictionary)
        notes = draft.remarks.map(\.text) + Self.caveats(for: bundle)
        reasons = draft.reasons
        review = ReviewItem.all(in: draft.policy.primary).map(\.text)
    }

    /// Tries a draft without `NSAllowsArbitraryLoads`, then one with it. If neither is safe, keeps the original.
    private static func settledDraft(for bundle: AppBundle) -> Draft {
        var draft = Draft(bundle, keepsOptOut: false)
        if draft.settle() { return draft }
        draft = Draft(bundle, keepsOptOut: true)
        if !draft.settle() { draft.fallBackToOriginal() }
        return draft
    }

    private static func caveats(for bundle: AppBundle) -> [String] {
        var caveats: [String] = []
        if bundle.target.sdkPredatesATS {
            caveats.append("This takes effect only once the app is linked with a current SDK.")
        }
        let dictionaries = bundle.policy.variants.filter { variant in !variant.location.steps.isEmpty }
        let overrides = dictionaries.compactMap(\.override).uniqued()
        if !overrides.isEmpty {
            caveats.append("\(overrides.listed()) still replaces this dictionary where it applies.")
        }
        let archives = bundle.coverage.unopenedArchives.map(\.lastPathComponent)
        if !archives.isEmpty {
            caveats.append("Archives inside the app were not searched: \(archives.listed()).")
        }
        return caveats + [basis(for: bundle)]
    }

    private static func basis(for bundle: AppBundle) -> String {
        if bundle.coverage.isComplete {
            return """
                Hosts that are built at run time or sent by a server cannot be detected, so test the app with this \
                dictionary.
                """
        }
        if bundle.evidence.hasTraffic {
            return """
                The code could not be searched in full, so this is based on the recorded traffic. Test the features \
                that the recording missed.
                """
        }
        if bundle.evidence.hasContacts {
            return """
                The code could not be searched in full, and an App Privacy Report shows no schemes. A decrypted build \
                or a proxy's recording would narrow this further.
                """
        }
        return
            "The code could not be searched in full. A decrypted build or recorded traffic would narrow this further."
    }
}
