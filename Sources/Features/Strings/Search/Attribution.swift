import Symbols

/// Tells what would load a file's URLs, from where the file is and from the APIs that it uses.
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

    let path: PathInBundle
    let symbols: FileSymbols

    func apply(to evidence: inout FileEvidence) {
        let loader = loader
        for index in evidence.references.indices {
            // Markup is a web view's to load, though a stack such as Flutter may draw its pictures itself.
            let reference = evidence.references[index]
            if reference.isActiveContent || loader == .system { continue }
            evidence.references[index].loader = loader
        }
    }

    private var loader: HostReference.Loader {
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
        if let stack = ownHTTPStack {
            return .outsideATS(stack)
        }
        // Xamarin ships an app's code as .NET assemblies.
        if path.name.hasSuffix(".dll") {
            return .outsideATS(.xamarin)
        }
        return .system
    }

    /// The stack that the code loads URLs with. Nil if it could as well hand them to the system.
    private var ownHTTPStack: Stack? {
        guard !symbols.shows(.urlSession) else { return nil }
        let candidates = path.contains("Frameworks") ? Self.loadersInFramework : Self.loadersInApp
        return candidates.first { stack in symbols.shows(.stack(stack)) }
    }
}
