import CheckedBytes
import Cryptography
import Gate
import RuleEngine
import Support

/// A link target in the page. Its id never contains text from the app.
struct Anchor {
    private static let digestLength = 8

    let id: String

    /// The anchor of one input's article. A digest of the input's path makes it unique within the page.
    init(ofInput path: String) {
        id = "r" + SHA256.digest(of: Bytes(path.utf8)).hexadecimal.prefix(Self.digestLength)
    }

    private init(id: String) {
        self.id = id
    }

    /// The card of a group. An SDK's name comes from sdks.yaml, and not from the app.
    func child(_ group: FindingGroup) -> Anchor {
        let manual = group.manualID == nil ? nil : String(group.findings[0].fingerprint.prefix(Self.digestLength))
        return child("\(group.rule.id) \(manual ?? group.component ?? "")")
    }

    /// `name` is a rule's id or the title of a section.
    func child(_ name: String) -> Anchor {
        let words = name.lowercased().split { character in
            !character.isASCII || !(character.isLetter || character.isNumber)
        }
        return Anchor(id: ([id] + words.map(String.init)).joined(separator: "-"))
    }
}
