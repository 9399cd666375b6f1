import Calls
import Endpoints
import Hardening
import Inventory
import Matching
import Pinning
import RuleEngine
import Secrets
import Servers
import Signing
import Suggestion
import TransportPolicy

/// The one place that names every analysis.
package enum Registry {
    /// An analysis stands after those whose facts it reads. Reports show their sections in this order.
    package static let catalogue = Catalogue(
        [
            TransportPolicyAnalysis.self,
            EndpointAnalysis.self,
            CallAnalysis.self,
            PinningAnalysis.self,
            SuggestionAnalysis.self,
            ServerAnalysis.self,
            SigningAnalysis.self,
            SecretAnalysis.self,
            HardeningAnalysis.self,
            ComponentAnalysis.self,
            InventoryAnalysis.self,
            MatchAnalysis.self,
        ], tests: standardTests)
}
