import CheckedBytes
import Redaction
import Support

/// Rewrites CoreFoundation's dialect of XML as XML that libxml2 reads to the same values.
///
/// CoreFoundation ends a tag at the first `>` even inside quotes, allows `--` in comments and control characters in
/// text, and stops at the root's end. A strict parser would refuse such a file or, worse, see other keys in it. The
/// output holds only bare tags and text, so libxml2 never meets a DTD or an entity declaration.
struct XMLNormalizer {
    /// The three ways to write a tag.
    private enum TagForm {
        /// `<a>`
        case start
        /// `</a>`
        case end
        /// `<a/>`
        case empty
    }

    /// The reader applies `PlistLimits` exactly. These looser bounds only keep a hostile file from being copied whole.
    private static let depthLimit = 2 * PlistLimits.nesting
    /// Two tags for each value, two for its key, and two for `<plist>`.
    private static let tagLimit = 4 * PlistLimits.values + 2

    private static let namedReferences: [StaticString] = ["&amp;", "&lt;", "&gt;", "&quot;", "&apos;"]
    /// A reference by number ends within this many bytes.
    private static let referenceLimit = 16
    /// An error quotes this many bytes of a tag's name.
    private static let quotedNameLimit = 40
    /// The substitute for a character that XML cannot carry.
    private static let replacementCharacter: Unicode.Scalar = "\u{FFFD}"

    private let text: Bytes
    private var offset = 0
    private var lines: LineCounter
    private var output: NormalizedXML
    /// The number of elements that are open.
    private var depth = 0
    private var valueCount = 0

    private init(_ text: Bytes) {
        self.text = text
        self.lines = LineCounter(text)
        self.output = NormalizedXML(expectedSize: text.count)
    }

    /// Rewrites the root element. Whatever follows it is ignored.
    static func normalize(_ text: Bytes) throws(InputError) -> NormalizedXML {
        var normalizer = XMLNormalizer(text)
        repeat {
            try normalizer.skipToTag()
            try normalizer.copyTag()
        } while normalizer.depth > 0
        return normalizer.output
    }

    // MARK: Between tags

    /// Moves past space, comments, processing instructions and the DOCTYPE.
    private mutating func skipToTag() throws(InputError) {
        while true {
            while text.byte(at: offset).isSpace {
                offset += 1
            }
            guard offset < text.count else { throw cutShort }
            if isNext("<<<<<<<") || isNext("=======") || isNext(">>>>>>>") {
                throw failure("the plist holds merge-conflict marks")
            }
            guard text[offset] == "<" else { throw failure("text stands outside any value") }

            let isBeforeRoot = depth == 0
            if isNext("<!--") {
                _ = try takeSection(opening: "<!--", closing: "-->")
            } else if isNext("<?") {
                _ = try takeSection(opening: "<?", closing: "?>")
            } else if isBeforeRoot, text.matchesIgnoringCase("<!doctype html", at: offset) {
                throw failure("this is an HTML page, not a plist")
            } else if isBeforeRoot, isNext("<!DOCTYPE") {
                try skipDocumentType()
            } else {
                return
            }
        }
    }

    private mutating func skipDocumentType() throws(InputError) {
        let start = offset
        let content = try takeSection(opening: "<!DOCTYPE", closing: ">")
        guard !content.contains("[") else {
            throw failure("the DOCTYPE has entity declarations, which a plist may not have", at: start)
        }
    }

    // MARK: Tags

    /// Copies the tag that starts here without its attributes, and after a leaf's start tag also its text.
    private mutating func copyTag() throws(InputError) {
        guard let closingBracket = text.firstIndex(of: ">", from: offset) else { throw cutShort }
        let source = text.slice(from: offset, to: closingBracket + 1)
        let form = Self.form(ofTag: source)
        let element = try element(ofTag: source, form: form)
        let position = lines.position(at: offset)
        let tag = NormalizedXML.Tag(
            element: element, line: Int32(position.line), column: Int32(position.column), length: Int32(source.count))

        switch form {
        case .start:
            output.appendStart(tag)
            depth += 1
        case .end:
            guard depth > 0 else { throw failure("</\(element.name)> closes nothing") }
            output.appendEnd(tag)
            depth -= 1
        case .empty:
            output.appendStart(tag)
            output.appendEnd(tag)
        }
        if form != .end, element != .key, element != .plist {
            valueCount += 1
        }
        guard depth <= Self.depthLimit else { throw PlistLimits.tooDeep }
        guard valueCount <= PlistLimits.values, output.tags.count <= Self.tagLimit else {
            throw PlistLimits.tooManyValues
        }

        offset += source.count
        if form == .start, !element.isContainer {
            try copyText(of: element)
        }
    }

    private static func form(ofTag tag: Bytes) -> TagForm {
        if tag.starts(with: "</") { return .end }
        if tag.ends(with: "/>") { return .empty }
        return .start
    }

    private func element(ofTag tag: Bytes, form: TagForm) throws(InputError) -> PlistElement {
        let opening: StaticString = form == .end ? "</" : "<"
        let closing: StaticString = form == .empty ? "/>" : ">"
        let inside = tag.slice(from: opening.utf8CodeUnitCount, to: tag.count - closing.utf8CodeUnitCount)
        let nameEnd = inside.firstIndex(where: \.isSpace) ?? inside.count
        let name = inside.slice(to: nameEnd)

        let isEndWithAttributes = form == .end && !inside.slice(from: nameEnd).allSatisfy(\.isSpace)
        guard let element = PlistElement(name: name), !isEndWithAttributes else {
            throw failure("<\(name.slice(to: Self.quotedNameLimit).text)> is not a plist tag")
        }
        return element
    }

    // MARK: Text

    /// Copies a leaf's text, up to the next end tag.
    private mutating func copyText(of leaf: PlistElement) throws(InputError) {
        while offset < text.count {
            switch text[offset] {
            // CoreFoundation resolves no references in data.
            case "&" where leaf != .data:
                try copyReference()
            case "<" where isNext("</"):
                return
            case "<" where isNext("<![CDATA["):
                try copyCharacterData()
            case "<":
                throw failure("<\(leaf.name)> holds a tag or a comment, or is not closed")
            default:
                offset += Self.copyPlainText(at: offset, in: text, to: &output)
            }
        }
    }

    private mutating func copyCharacterData() throws(InputError) {
        let content = try takeSection(opening: "<![CDATA[", closing: "]]>")
        var copiedCount = 0
        while copiedCount < content.count {
            copiedCount += Self.copyPlainText(at: copiedCount, in: content, to: &output)
        }
    }

    /// Copies one byte, or replaces one whole character that XML bars. Returns the number of bytes that it has read.
    private static func copyPlainText(at offset: Int, in text: Bytes, to output: inout NormalizedXML) -> Int {
        let byte = text[offset]
        if !byte.isASCII, text.matches("\u{FFFE}", at: offset) || text.matches("\u{FFFF}", at: offset) {
            append(replacementCharacter, to: &output)
            return UTF8.width("\u{FFFF}")
        }
        output.appendText(byte)
        return 1
    }

    /// Copies from an `&` on.
    private mutating func copyReference() throws(InputError) {
        if let reference = Self.namedReferences.first(where: isNext) {
            output.appendMarkup(reference)
            offset += reference.utf8CodeUnitCount
            return
        }
        guard let number = takeNumericReference() else {
            throw failure("a bare & or an unknown entity; write it as &amp;")
        }
        if let scalar = Unicode.Scalar(number), !scalar.isBarredFromXML {
            Self.append(scalar, to: &output)
        } else {
            Self.append(Self.replacementCharacter, to: &output)
        }
    }

    /// Reads a reference such as `&#65;` or `&#x41;`, if one comes next.
    private mutating func takeNumericReference() -> UInt32? {
        let isHexadecimal = isNext("&#x")
        let opening: StaticString = isHexadecimal ? "&#x" : "&#"
        let ahead = text.slice(from: offset, to: offset + Self.referenceLimit)
        guard ahead.starts(with: opening), let semicolon = ahead.firstIndex(of: ";") else { return nil }
        let digits = ahead.slice(from: opening.utf8CodeUnitCount, to: semicolon)
        guard let number = UInt32(digits.text, radix: isHexadecimal ? 16 : 10) else { return nil }
        offset += semicolon + 1
        return number
    }

    private static func append(_ scalar: Unicode.Scalar, to output: inout NormalizedXML) {
        for byte in scalar.utf8 {
            output.appendText(byte)
        }
    }

    // MARK: Reading the source

    /// Inlined, so that the comparison with a literal takes no call.
    @inline(__always) private func isNext(_ expected: StaticString) -> Bool {
        text.matches(expected, at: offset)
    }

    /// Moves past the section that opens at the current offset, and returns its content.
    private mutating func takeSection(opening: StaticString, closing: StaticString) throws(InputError) -> Bytes {
        let start = offset + opening.utf8CodeUnitCount
        guard let end = text.firstIndex(of: closing, from: start) else { throw cutShort }
        offset = end + closing.utf8CodeUnitCount
        return text.slice(from: start, to: end)
    }

    private var cutShort: InputError {
        failure("the plist is cut short", at: text.count - 1)
    }

    /// An error at `place`, or else at the present offset.
    private func failure(_ message: String, at place: Int? = nil) -> InputError {
        InputError(message, line: LineCounter.line(at: place ?? offset, in: text))
    }
}
