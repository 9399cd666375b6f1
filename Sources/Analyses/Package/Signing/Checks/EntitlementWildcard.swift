import CodeSigning
import Plist
import Redaction
import RuleEngine
import Support

private let keys =
    ProvisioningProfile.applicationIdentifierKeys + [
        "keychain-access-groups", "com.apple.developer.associated-domains",
    ]
private let maxValueLength = 120

func checkEntitlementWildcard(_ context: SigningContext) -> [Observation] {
    context.signing.code.entitlements.compactMap { entitlement in
        // Only a trailing `*` counts. `applinks:*.example.com` is a normal way to cover one owner's subdomains.
        let wildcards = entitlement.value.strings.filter { text in text.hasSuffix("*") }
        guard keys.contains(entitlement.key), !wildcards.isEmpty else { return nil }
        return context.observation(
            subject: entitlement.key, "The entitlement \(name: entitlement.key) contains a wildcard.",
            evidence: wildcards.map { text in text.truncated(to: maxValueLength) })
    }
}
