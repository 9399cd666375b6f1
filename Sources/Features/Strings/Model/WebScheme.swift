/// The scheme of a URL that is fetched over the network, and that ATS has a say in.
package enum WebScheme: String, CaseIterable, Sendable {
    case http, https, ws, wss

    package var isCleartext: Bool { self == .http || self == .ws }
    var isWebSocket: Bool { self == .ws || self == .wss }

    /// The raw value, in the form that bytes can be compared with.
    var spelling: StaticString {
        switch self {
        case .http: "http"
        case .https: "https"
        case .ws: "ws"
        case .wss: "wss"
        }
    }
}
