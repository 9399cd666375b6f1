import Plist
import Redaction
import Support
import TransportPolicy

/// A setting for which App Review wants a reason.
struct ReviewItem {
    let text: String
    /// The kind of reason that App Review considers for it.
    let usualReason: String

    static func all(in policy: Policy) -> [ReviewItem] {
        let keys = [
            ReviewItem(policy.arbitraryLoads, "the app must reach servers or devices that it cannot know in advance"),
            ReviewItem(policy.webContent, "the app shows web content from many sources"),
            ReviewItem(policy.media, "the media is encrypted and holds no personal data"),
        ]
        return keys.compactMap(\.self) + policy.exceptions.entries.compactMap(ReviewItem.init)
    }

    private init?(_ key: Setting<Bool>?, _ usualReason: String) {
        guard let key = key.ifTrue else { return nil }
        text = "\(key.location.key) is true"
        self.usualReason = usualReason
    }

    private init?(_ entry: ExceptionEntry) {
        // App Review does not ask about forward secrecy.
        var questioned = entry.effectivePolicy
        questioned.forwardSecrecy = true
        guard !questioned.weakenings.isEmpty else { return nil }
        text = "\(URLMask.maskedIfURL(entry.key)) allows \(questioned.weakenings.listed())"
        usualReason = "someone else runs the server, or a device cannot be upgraded"
    }
}
