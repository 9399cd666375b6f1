/// One request in a recording of network traffic. Of its headers and bodies, only what is listed here is kept.
package struct CapturedRequest: Equatable, Sendable {
    /// Its place among the capture's entries, counted from 1.
    package let number: Int
    /// In upper case, such as `GET`. Nil if the capture names none.
    package let method: String?
    /// As recorded: it may be malformed, have any scheme, and hold credentials.
    package var url: String
    /// Where its entry starts in the capture.
    package let line: Int?

    package internal(set) var wasAnswered = false
    /// The values of these headers.
    package internal(set) var hostHeader: String?
    package internal(set) var userAgent: String?
    package internal(set) var accept: String?
    /// The media types of the request body and the response body, in lower case and without parameters.
    package internal(set) var bodyType: String?
    package internal(set) var responseType: String?
    /// Empty for an encrypted request, whose fields are not read.
    package internal(set) var credentials: [CredentialField] = []

    /// Whether the request only asks a proxy to open a tunnel, so that its URL says nothing about the traffic inside.
    package var opensTunnel: Bool { method == "CONNECT" }
}
