import CheckedBytes

/// An open tag of HTML or XML, which may be written in a page, or inside the string of a script or of native code.
struct Tag {
    /// How many bytes of a tag to examine on either side of one of its attributes.
    static let reach = 600

    /// A script may hide the `<` from the page that holds it.
    private static let escapedOpeners: [StaticString] = [#"\u003c"#, #"\x3c"#, "%3c"]
    private static let maxNameLength = 16
    /// The maximum number of bytes that join two strings, as in `"<scr" + "ipt"`.
    private static let maxSpliceLength = 5

    /// In lower case.
    let name: String
    /// From the tag's name to its `>`, or as far as `reach`.
    private let source: Bytes

    /// The tag that is open at `offset`, if any is.
    init?(around offset: Int, in text: Bytes) {
        guard let nameStart = Self.startOfName(before: offset, in: text) else { return nil }
        name = Self.name(at: nameStart, in: text)
        let ahead = text.slice(from: offset, to: offset + Self.reach)
        source = text.slice(from: nameStart, to: offset + (ahead.firstIndex(of: ">") ?? ahead.count))
    }

    /// Whether the word, which must be in lower case, appears among the tag's attributes.
    func mentions(_ word: StaticString) -> Bool {
        source.lastIndexIgnoringCase(of: word) != nil
    }

    private static func startOfName(before offset: Int, in text: Bytes) -> Int? {
        for index in stride(from: offset - 1, through: max(0, offset - reach), by: -1) {
            switch text[index] {
            case 0:
                return nil
            case ">" where text.byte(at: index - 1) != "=":
                return nil
            case "<":
                return index + 1
            case "\\", "%":
                if let opener = escapedOpeners.first(where: { opener in text.matchesIgnoringCase(opener, at: index) }) {
                    return index + opener.utf8CodeUnitCount
                }
            default:
                break
            }
        }
        return nil
    }

    private static func name(at start: Int, in text: Bytes) -> String {
        var letters: [UInt8] = []
        var offset = skipSplice(at: start, in: text)
        while letters.count < maxNameLength, text.byte(at: offset).isHostCharacter {
            letters.append(text[offset].lowercased)
            offset = skipSplice(at: offset + 1, in: text)
        }
        return String(decoding: letters, as: UTF8.self)
    }

    private static func skipSplice(at offset: Int, in text: Bytes) -> Int {
        guard text.byte(at: offset).isPlainQuote else { return offset }
        var next = offset + 1
        while next < offset + maxSpliceLength, text.byte(at: next).isAny(of: " +") {
            next += 1
        }
        return text.byte(at: next).isPlainQuote ? next + 1 : offset
    }
}
