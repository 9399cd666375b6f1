import CheckedBytes
import Support

/// A plist as strict XML that holds only bare tags and text, with the place that each tag had in the file.
struct NormalizedXML {
    /// A start or end tag. The numbers are 32 bits wide because a plist may have millions of tags.
    struct Tag {
        let element: PlistElement
        let line: Int32
        let column: Int32
        /// Its bytes in the file, from `<` to `>`.
        let length: Int32
    }

    /// XML cannot carry control characters, so each is encoded as this byte followed by the character with `controlBit`
    /// flipped.
    private static let controlEscape = UInt8(ascii: "\u{7F}")
    /// Flipping this bit makes a control character printable, and flipping it again brings the character back.
    private static let controlBit: UInt8 = 0x40

    private(set) var bytes: [UInt8] = []
    /// Every tag of `bytes`, in order.
    private(set) var tags: [Tag] = []

    init(expectedSize: Int) {
        bytes.reserveCapacity(expectedSize)
    }

    mutating func appendStart(_ tag: Tag) {
        bytes.append(UInt8(ascii: "<"))
        finish(tag)
    }

    mutating func appendEnd(_ tag: Tag) {
        bytes.append(UInt8(ascii: "<"))
        bytes.append(UInt8(ascii: "/"))
        finish(tag)
    }

    /// Appends one byte of a leaf's text, escaped if XML needs that.
    mutating func appendText(_ byte: UInt8) {
        switch byte {
        case "&":
            appendMarkup("&amp;")
        case "<":
            appendMarkup("&lt;")
        case ">":
            appendMarkup("&gt;")
        case _ where byte.isASCII && !byte.isPrintable:
            bytes.append(Self.controlEscape)
            bytes.append(byte ^ Self.controlBit)
        default:
            bytes.append(byte)
        }
    }

    /// Appends XML as it is.
    mutating func appendMarkup(_ markup: StaticString) {
        bytes.append(contentsOf: Bytes(literal: markup))
    }

    private mutating func finish(_ tag: Tag) {
        tags.append(tag)
        appendMarkup(tag.element.name)
        bytes.append(UInt8(ascii: ">"))
    }

    /// Brings back the control characters in a text that was parsed from normalised XML.
    static func restoringControls(in text: String) -> String {
        guard text.utf8.contains(controlEscape) else { return text }
        var restored: [UInt8] = []
        var remaining = text.utf8.makeIterator()
        while let byte = remaining.next() {
            if byte == controlEscape, let flipped = remaining.next() {
                restored.append(flipped ^ controlBit)
            } else {
                restored.append(byte)
            }
        }
        return String(decoding: restored, as: UTF8.self)
    }
}
