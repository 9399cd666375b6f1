import CheckedBytes
import Redaction
import Support

/// A URL split into its host and the parts around it. Apps hold templates and fragments of URLs, so any text is
/// accepted.
package struct URLParts {
    package static let schemeSeparator: StaticString = "://"

    /// Whether a user, perhaps with a password, appears before the host.
    package let hasCredentials: Bool
    package let hostAndPort: Bytes
    /// The path, the query and the fragment.
    package let tail: Bytes

    /// `text` is what follows the `://`.
    package init(afterScheme text: Bytes) {
        let atSign = UserInfo.end(in: text)
        let hostStart = (atSign ?? -1) + 1
        let hostEnd = Self.endOfAuthority(in: text, from: hostStart)
        hasCredentials = atSign != nil
        hostAndPort = text.slice(from: hostStart, to: hostEnd)
        tail = text.slice(from: hostEnd)
    }

    private static func endOfAuthority(in text: Bytes, from start: Int) -> Int {
        (start..<text.count).first { offset in text[offset].isAny(of: "/?#") } ?? text.count
    }
}
