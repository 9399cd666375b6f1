import Bundles
import RuleEngine
import Signing
import Support
import Symbols

extension Topic {
    package static let symbolsInOwnBuild = Topic("symbols-in-own-build")
    package static let simulatorCode = Topic("simulator-code")
    package static let swiftWithoutCanary = Topic("swift-without-canary")
    package static let documentsInPlace = Topic("documents-in-place")
}

/// The cases in which a rule is silent, though OWASP's test does not pass.
extension HardeningContext {
    private static let inPlaceKey = "LSSupportsOpeningDocumentsInPlace"

    var hints: [Hint] {
        var hints = self.hints(.swiftWithoutCanary, "Swift without canaries") { code in
            code.images.contains { image in image.hasSwift && image.isLargeWithoutCanary }
        }
        hints += self.hints(.simulatorCode, "Code for the simulator that is not position-independent") { code in
            code.isForSimulator && code.images.contains(where: \.isFixedInMemory)
        }
        if !bundle.signingIdentity.distribution.isForUsers {
            hints += self.hints(.symbolsInOwnBuild, "Debugging symbols, in a build that may not be for users") { code in
                code.images.contains { image in image.objectFileCount > 0 }
            }
        }
        if switchOfDocuments(named: Self.inPlaceKey) != nil {
            hints.append(Hint(.documentsInPlace, "\(Self.inPlaceKey) is true"))
        }
        return hints
    }

    private func hints(_ topic: Topic, _ lead: String, where applies: (Code) -> Bool) -> [Hint] {
        code.filter(applies).map { code in Hint(topic, lead, name: code.file.name.lastPathComponent) }
    }
}
