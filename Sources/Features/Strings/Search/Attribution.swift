/// Reads a file's evidence in the light of where the file lies: whose signs they are, and what would load its URLs.
struct Attribution {
    /// The last two hold the start URL of a Capacitor or a Cordova app.
    private static let webFileEndings = [
        ".html", ".htm", ".xhtml", ".css", ".js", ".mjs", "capacitor.config.json", "config.xml",
    ]
    /// Where Cordova and Capacitor keep an app's pages.
    private static let webFolders = ["www", "public"]
    /// An app's own executable uses sockets for much, so there only a whole HTTP stack counts as a loader.
    private static let loadersInApp: [Stack] = [.curl, .cronet]
    private static let loadersInFramework: [Stack] = [.curl, .cronet, .grpc, .streams]

    /// The file's name in reports.
    let file: String
    let path: PathInBundle
    let isCode: Bool

    func apply(to evidence: inout FileEvidence) {
        dropIndicatorsOfRuntimes(from: &evidence)
        if evidence.shows(.socket), evidence.shows(.connect) {
            evidence.indicators.append(
                IndicatorUse(indicator: .stack(.sockets), symbol: "_socket and _connect", file: file))
        }

        let loader = loader(given: evidence)
        for index in evidence.references.indices {
            // Markup is a web view's to load, though a stack such as Flutter may draw its pictures itself.
            let reference = evidence.references[index]
            if reference.isActiveContent || loader == .system { continue }
            evidence.references[index].loader = loader
        }
        evidence.indicators.removeAll(where: \.indicator.isQualifier)
    }

    /// A runtime imports all that any app could use, which says nothing of this app.
    private func dropIndicatorsOfRuntimes(from evidence: inout FileEvidence) {
        let isInFlutterEngine = path.contains("Flutter.framework") || path.contains("FlutterMacOS.framework")
        if isInFlutterEngine, isCode {
            evidence.indicators = [IndicatorUse(indicator: .stack(.flutter), symbol: "Flutter.framework", file: file)]
        } else if path.name.hasPrefix("libswift") {
            evidence.indicators = []
        }
    }

    private func loader(given evidence: FileEvidence) -> HostReference.Loader {
        if Self.webFileEndings.contains(where: path.name.lowercased().hasSuffix) {
            return .webView
        }
        // Flutter puts an app's Dart code and its assets here.
        if path.contains("App.framework") {
            return .outsideATS(.flutter)
        }
        if path.folders.contains(where: Self.webFolders.contains) {
            return .webView
        }
        if let stack = ownHTTPStack(given: evidence) {
            return .outsideATS(stack)
        }
        // Xamarin ships an app's code as .NET assemblies.
        if path.name.hasSuffix(".dll") {
            return .outsideATS(.xamarin)
        }
        return .system
    }

    /// The stack that the code loads URLs with. Nil if it could as well hand them to the system.
    private func ownHTTPStack(given evidence: FileEvidence) -> Stack? {
        guard !evidence.shows(.urlSession) else { return nil }
        let candidates = path.contains("Frameworks") ? Self.loadersInFramework : Self.loadersInApp
        return candidates.first { stack in evidence.shows(.stack(stack)) }
    }
}
