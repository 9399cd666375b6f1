import Bundles
import RuleEngine

func checkSecret(_ context: SecretContext) -> [Observation] {
    context.leaks.filter { leak in leak.secret.kind == .token }.map { leak in
        Observation(
            subject: leak.secret.subject, location: leak.places[0],
            message: """
                The \(name: leak.secret.subject) ships in the app. The scan did not test whether it still works, so \
                check that in the vendor's console.
                """,
            evidence: leak.evidence)
    }
}
