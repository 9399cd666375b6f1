/// Something that an import, a selector or a tell-tale string shows the code may do.
package enum APIIndicator: Hashable, Sendable {
    /// Shows web content.
    case webView
    /// Plays audio or video.
    case media
    /// Decides for itself which certificates to trust.
    case customTrust
    /// Has the code of a library that pins certificates.
    case pinning(PinningLibrary)
    /// Sets its own lowest version of TLS.
    case tlsFloor(TLSInterface)
    /// Connects through a stack that ATS does not govern.
    case stack(Stack)
    case urlSession, socket, connect

    /// Whether it only helps to read a file's other signs, and is dropped after that.
    var isQualifier: Bool { self == .urlSession || self == .socket || self == .connect }
}

/// An API of the system through which code sets versions of TLS.
package enum TLSInterface: CaseIterable, Sendable {
    case urlSession, network, secureTransport
}

/// A library that pins certificates, and that its symbols or selectors give away.
package enum PinningLibrary: String, CaseIterable, Sendable {
    case trustKit = "TrustKit"
    /// Its evaluators of pins. The library has them whether or not the app pins.
    case alamofire = "Alamofire"
}

/// Where a sign was seen.
package struct IndicatorUse: Sendable {
    package let indicator: APIIndicator
    /// The name or the text that showed it.
    package let symbol: String
    package let file: String
}
