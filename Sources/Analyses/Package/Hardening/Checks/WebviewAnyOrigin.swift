import Bundles
import RuleEngine
import Support

func checkWebviewAnyOrigin(_ context: HardeningContext) -> [Observation] {
    let configs = context.bundle.files.having(OpenNavigation.self)
    let evidenceItems = configs.sorted(by: \.path).flatMap { file in
        let patterns = file.facts[OpenNavigation.self]?.patterns ?? []
        return patterns.map { pattern in Evidence.symbol(pattern.text, at: .file(file.name)) }
    }
    return evidenceItems.observedTogether { files in
        """
        A navigation pattern in \(files) lets the web view open any website, which can then call the app's native \
        plugins.
        """
    }
}
