/// A networking stack that ATS does not govern. The raw values are the subjects of findings.
package enum Stack: String, CaseIterable, Sendable {
    case network = "Network.framework"
    case streams = "CFNetwork streams"
    case sockets = "BSD sockets"
    case secureTransport = "Secure Transport"
    case curl = "libcurl"
    case openSSL = "OpenSSL"
    case mbedTLS = "Mbed TLS"
    case grpc = "gRPC"
    case cronet = "Cronet"
    case flutter = "Flutter"
    case xamarin = "Xamarin"
    case safariView = "SFSafariViewController"

    /// Those that an app brings along, with TLS that the system's settings do not reach.
    package static let withOwnTLS: [Stack] = [.curl, .openSSL, .mbedTLS, .grpc, .cronet, .flutter, .xamarin]
}
