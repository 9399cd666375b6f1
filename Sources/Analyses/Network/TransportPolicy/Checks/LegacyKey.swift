import Bundles
import Plist
import RuleEngine
import Support

func checkLegacyKey(_ context: PolicyContext) -> [Observation] {
    context.entries.compactMap { entry in
        guard let first = entry.aliases.first else { return nil }
        let oldNames = entry.aliases.map(\.key)
        let newNames = oldNames.compactMap { name in Key.aliases[name] }.uniqued()
        return Observation(
            subject: entry.key,
            location: .key(first),
            message: """
                The entry for \(name: entry.key) uses the old key name \(oldNames.listed()). This audit assumes that \
                iOS still accepts it.
                """,
            fix: "Use \(newNames.listed()).")
    }
}
