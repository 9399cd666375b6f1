import CheckedBytes
import YAML

/// Something that an import, a selector or a tell-tale string shows the code can do. indicators.yaml defines each one.
package struct APIIndicator: Hashable, Sendable {
    package static let webView = Self("web view")
    package static let media = Self("media player")
    package static let urlSession = Self("URLSession")
    /// The code decides for itself which certificates to trust.
    package static let customTrust = Self("custom trust")
    package static let trustKit = Self("TrustKit")
    package static let alamofirePinning = Self("Alamofire pinning")
    package static let stackCanary = Self("stack canary")
    package static let swiftRuntime = Self("Swift runtime")
    package static let dartCode = Self("Dart code")

    package static func stack(_ stack: Stack) -> Self { Self(stack.rawValue) }

    package static var all: [APIIndicator] { Definition.all.map(\.indicator) }

    package let name: String

    private init(_ name: String) {
        self.name = name
    }

    struct Definition: Sendable {
        static let all = YAMLNode.builtIn(DataFiles.indicators) { root throws(YAMLError) in
            try root.entries().map { entry throws(YAMLError) in try Definition(entry) }
        }

        let indicator: APIIndicator
        let symbols: [String]
        let imports: [String]
        let selectors: [String]
        let strings: [Bytes]

        private init(_ entry: YAMLNode.Entry) throws(YAMLError) {
            let fields = try YAMLFields(entry.value, keys: ["symbols", "imports", "selectors", "strings"])
            indicator = APIIndicator(entry.key)
            symbols = try fields.texts("symbols")
            imports = try fields.texts("imports")
            selectors = try fields.texts("selectors")
            strings = try fields.texts("strings").map { text in Bytes(text.utf8) }
        }
    }
}

/// Where an indicator was seen.
package struct IndicatorUse: Sendable {
    package let indicator: APIIndicator
    /// The name or the text that showed it.
    package let symbol: String
    package let file: String

    package init(indicator: APIIndicator, symbol: String, file: String) {
        self.indicator = indicator
        self.symbol = symbol
        self.file = file
    }
}
