import CheckedBytes
import Plist
import Redaction
import Support

/// One parsed Info.plist, or a platform-specific plist that replaces it.
package struct InfoPlist: Sendable {
    private static let maxTextLength = 255

    package let file: String
    package let document: PlistDocument

    package init(file: String, content: Bytes, isSource: Bool = false) throws(InputError) {
        self.file = file
        do {
            document = try PlistDocument.infoPlist(content, isSource: isSource)
        } catch {
            throw error.located(in: file)
        }
    }

    /// An empty placeholder for an executable that has no Info.plist, so that every default applies.
    package init(absentFrom file: String) {
        self.file = file
        document = PlistDocument(format: .binary, root: .dictionary([]))
    }

    /// The string under a top-level key, unless it is empty.
    package func text(_ key: String) -> String? {
        guard let text = document[key]?.string, !text.isEmpty else { return nil }
        return text.truncated(to: Self.maxTextLength)
    }

    package func location(of key: String) -> KeyLocation {
        KeyLocation(file: file, steps: document.entries(along: [key]))
    }
}
