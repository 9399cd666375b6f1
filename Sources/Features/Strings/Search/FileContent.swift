import CheckedBytes
import MachOFormat
import Support

/// What the first bytes of a file say that it is, whatever it is called.
enum FileContent {
    /// An archive, whose content is not searched.
    case archive
    /// Media, a signature or a compiler's data, from which no app takes its endpoints.
    case inert
    /// Anything else: code, text, a plist, or data of no known format.
    case resource

    /// The name counts only where a signature is too short to be believed alone.
    init(head: Bytes, named kind: FileKind) {
        guard head.looksBinary else {
            self = Self.isInertText(head, named: kind) ? .inert : .resource
            return
        }
        if FileSignature.media.contains(where: head.has) {
            self = .inert
        } else if FileSignature.archives.contains(where: head.has) {
            self = kind == .packedNotices ? .inert : .archive
        } else {
            self = Self.content(ofUnknownData: head, named: kind)
        }
    }

    private static func isInertText(_ head: Bytes, named kind: FileKind) -> Bool {
        if FileSignature.textual.contains(where: head.has) {
            return true
        }
        // The seal of a bundle, or its entitlements.
        let keys: [StaticString] = ["<key>files</key>", "<key>files2</key>", "application-identifier</key>"]
        return kind == .signing && keys.contains(where: head.contains)
    }

    private static func content(ofUnknownData head: Bytes, named kind: FileKind) -> FileContent {
        switch kind {
        case .media where FileSignature.faintMedia.contains(where: head.has):
            return .inert
        case .signing where head.startsLikeDER:
            return .inert
        // Some formats, such as Brotli, have no signature. The report says that the file was not searched.
        case .archive where !MachOFile.isMachO(head) && !head.starts(with: "bplist"):
            return .archive
        default:
            return .resource
        }
    }
}

extension Bytes {
    private static let escapeCharacter: UInt8 = 0x1B
    private static let sequenceTag: UInt8 = 0x30
    /// The first byte of a length that is indefinite, or that takes up to three more.
    private static let longLengthMarks: ClosedRange<UInt8> = 0x80...0x83

    /// Whether it holds a control character that text does not.
    var looksBinary: Bool {
        contains { byte in byte < UInt8(ascii: " ") && !byte.isSpace && byte != Self.escapeCharacter }
    }

    fileprivate var startsLikeDER: Bool {
        byte(at: 0) == Self.sequenceTag && Self.longLengthMarks.contains(byte(at: 1))
    }

    fileprivate func has(_ signature: FileSignature) -> Bool {
        signature.matches(self)
    }
}
