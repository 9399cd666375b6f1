import RuleEngine
import Signing
import Support
import Symbols

func checkDebugSymbols(_ context: HardeningContext) -> [Observation] {
    guard context.bundle.signingIdentity.distribution.isForUsers else { return [] }
    // The entries are counted and not quoted, since their paths hold the names of people.
    let evidenceItems = context.code.compactMap { code -> Evidence? in
        guard let count = code.images.map(\.objectFileCount).max(), count > 0 else { return nil }
        return code.evidenceItem(count.counting("N_OSO entry", plural: "N_OSO entries"))
    }
    return evidenceItems.observedTogether { files in
        "This release build has debugging symbols in \(files). They reveal the names of source files and build folders."
    }
}
