import CheckedBytes
import Redaction
import Support
import XMLEvents

/// Builds a plist from the events of its normalised XML.
///
/// The parser reports the tags in the order in which the normaliser wrote them, so counting them gives each one's
/// element and its place in the file.
struct XMLPlistReader {
    /// A key whose value has not ended yet.
    private struct PendingKey {
        let name: String
        var position: TextPosition
    }

    /// A `<dict>`, an `<array>` or the `<plist>`, between its start and its end.
    private struct Container {
        let element: PlistElement
        var entries: [PlistEntry] = []
        var values: [PlistValue] = []
        var pendingKey: PendingKey?

        var expectsKey: Bool { element == .dict && pendingKey == nil }

        mutating func add(_ value: PlistValue) {
            if let key = pendingKey.take() {
                entries.append(PlistEntry(key.name, value, position: key.position))
            } else {
                values.append(value)
            }
        }

        /// The container's value, once its end tag has been read.
        func finish() throws(InputError) -> PlistValue {
            if let key = pendingKey {
                let name = URLMask.maskedIfURL(key.name).prefix(XMLPlistReader.quotedKeyLimit)
                throw InputError("the key \"\(name)\" has no value", line: Int(key.position.line))
            }
            if element == .dict { return .dictionary(entries) }
            if element == .array { return .array(values) }
            guard values.count == 1 else { throw InputError("<plist> must hold exactly one value") }
            return values[0]
        }
    }

    /// An error quotes this many characters of a key. It quotes no value, which could be a secret.
    private static let quotedKeyLimit = 80

    private let tags: [NormalizedXML.Tag]
    private var tagIndex = 0
    /// From the outermost to the innermost.
    private var containers: [Container] = []
    /// The text since the latest start tag.
    private var text = ""
    private var valueCount = 0
    private var root: PlistValue?

    private init(tags: [NormalizedXML.Tag]) {
        self.tags = tags
    }

    static func read(_ source: Bytes) throws(InputError) -> PlistValue {
        let xml = try XMLNormalizer.normalize(source)
        var reader = XMLPlistReader(tags: xml.tags)
        for event in XMLEventReader(xml.bytes).joined() {
            do {
                try reader.handle(event)
            } catch {
                throw InputError(error.message, line: error.line ?? Int(reader.tag.line))
            }
        }
        guard let root = reader.root else { throw InputError("the plist holds no value") }
        return root
    }

    /// The tag that is being handled, or else the next one. After the last tag, it stays the last.
    private var tag: NormalizedXML.Tag {
        tags[min(tagIndex, tags.count - 1)]
    }

    private mutating func handle(_ event: XMLEvent) throws(InputError) {
        switch event {
        case .start:
            try start(tag.element)
            tagIndex += 1
        case .end:
            try end(tag.element)
            tagIndex += 1
        case .text(let content):
            text = NormalizedXML.restoringControls(in: content)
        case .error(.mismatchedEndTag):
            throw InputError("this end tag does not match the open tag")
        case .error(.malformed):
            // After normalising, this is the only error that the parser can still find.
            throw InputError("the text is not valid UTF-8")
        case .error(.outOfMemory):
            throw InputError("libxml2 ran out of memory")
        }
    }

    private mutating func start(_ element: PlistElement) throws(InputError) {
        text = ""
        if let parent = containers.indices.last {
            if containers[parent].expectsKey, element != .key {
                throw InputError("<\(element.name)> stands where a <key> belongs; a key before it may lack its value")
            }
            let line = tag.line
            containers[parent].pendingKey?.position.valueLine = line
        }
        guard element.isContainer else { return }

        containers.append(Container(element: element))
        // The `<plist>` around the root does not count as a level of nesting.
        let nesting = containers[0].element == .plist ? containers.count - 1 : containers.count
        guard nesting <= PlistLimits.nesting else { throw PlistLimits.tooDeep }
    }

    private mutating func end(_ element: PlistElement) throws(InputError) {
        // Anywhere else, CoreFoundation treats a `<key>` as a string.
        if element == .key, let parent = containers.indices.last, containers[parent].expectsKey {
            let key = PendingKey(name: text, position: positionOfEndingKey)
            containers[parent].pendingKey = key
            return
        }

        let value = element.isContainer ? try finishContainer() : try finishLeaf(element)
        if element != .plist {
            valueCount += 1
        }
        guard valueCount <= PlistLimits.values else { throw PlistLimits.tooManyValues }

        if let parent = containers.indices.last {
            containers[parent].add(value)
        } else {
            root = value
        }
    }

    /// From `<key>` to `</key>`. For a key that spans several lines, the position covers only the start tag.
    private var positionOfEndingKey: TextPosition {
        let startTag = tags[tagIndex - 1]
        let lastMarkedTag = tag.line == startTag.line ? tag : startTag
        return TextPosition(
            line: startTag.line,
            column: startTag.column,
            endColumn: lastMarkedTag.column + lastMarkedTag.length,
            valueLine: startTag.line)
    }

    private mutating func finishContainer() throws(InputError) -> PlistValue {
        guard let container = containers.popLast() else { throw InputError("an end tag closes nothing") }
        return try container.finish()
    }

    private func finishLeaf(_ element: PlistElement) throws(InputError) -> PlistValue {
        guard let value = XMLLeaf.value(of: element, text: text) else {
            throw InputError("<\(element.name)> cannot hold the text that stands in it")
        }
        return value
    }
}
