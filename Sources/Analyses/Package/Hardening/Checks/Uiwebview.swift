import RuleEngine
import Support

func checkUiwebview(_ context: HardeningContext) -> [Observation] {
    let evidenceItems = context.imports(of: [.webViewClass, .webViewMetaclass]).uniqued(by: \.origin)
    return evidenceItems.observedTogether { files in
        "The code of \(files) uses UIWebView, which runs web content inside the app's own process."
    }
}
