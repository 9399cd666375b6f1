import Bundles
import Hosts

/// Everything that ATS considers when an app loads a URL. The port and the path play no part.
package struct Request: Sendable {
    package let host: Host
    package let api: LoadingAPI
    /// The version of the OS that the app runs on.
    package let os: OSVersion

    package init(_ host: Host, via api: LoadingAPI = .urlSession, on os: OSVersion = .newest) {
        self.host = host
        self.api = api
        self.os = os
    }
}
