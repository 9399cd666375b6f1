import CheckedBytes
import Support
import XMLEvents

/// A file that tells a hybrid app's web view where it may go.
enum WebViewConfig {
    case cordova, capacitor

    private static let largest = 16 * Int.mebibyte
    private static let resourcesOnMac: StaticString = "Contents/Resources/"

    /// Both read it from the top of the bundle's resources. A copy in `www` is a leftover.
    init?(at innerPath: Bytes) {
        var name = innerPath
        if name.starts(with: Self.resourcesOnMac) { name = name.slice(from: Self.resourcesOnMac.utf8CodeUnitCount) }
        if name.equalsIgnoringCase("config.xml") {
            self = .cordova
        } else if name.equalsIgnoringCase("capacitor.config.json") {
            self = .capacitor
        } else {
            return nil
        }
    }

    func openPattern(_ text: String) -> OpenPattern? {
        self == .cordova ? OpenPattern(cordova: text) : OpenPattern(capacitor: text)
    }

    func openPatterns(in reader: ByteReader) throws(InputError) -> [OpenPattern] {
        guard reader.size <= Self.largest else { throw InputError("it is over the limit of 16 MiB for a config") }
        let content = try reader.bytes(at: 0, count: reader.size)
        switch self {
        case .cordova:
            return try Self.allowedNavigation(in: content).compactMap(openPattern)
        case .capacitor:
            let servers = try JSONReader.read(content).values(of: "server")
            let lists = servers.flatMap { server in server.values(of: "allowNavigation") }
            return lists.flatMap { list in list.elements ?? [] }.compactMap(\.string).compactMap(openPattern)
        }
    }

    private static func allowedNavigation(in content: Bytes) throws(InputError) -> [String] {
        // Any app may have a file of this name, in any format.
        let text = Bytes(TextEncoding.normalized(content))
        guard text.contains("<widget") || text.contains("allow-navigation") else { return [] }
        var patterns: [String] = []
        for event in XMLEventReader(Array(try XMLText.utf8(ofFile: content))).joined() {
            if case .error = event { throw InputError("Cordova's config is not well-formed XML") }
            if case .start("allow-navigation", let attributes) = event, let href = attributes["href"] {
                patterns.append(href)
            }
        }
        return patterns
    }
}

extension JSON {
    /// Of every member with that key, since readers differ in which duplicate they keep.
    fileprivate func values(of key: String) -> [JSON] {
        (members ?? []).filter { member in member.key == key }.map(\.value)
    }
}
