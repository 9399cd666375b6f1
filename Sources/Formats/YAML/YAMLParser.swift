import CYAML

extension YAMLNode {
    /// Parses one document. `firstLine` is the number of its first line in the file that holds it.
    package init(parsing text: String, firstLine: Int = 1) throws(YAMLError) {
        let parser = YAMLParser(text, firstLine: firstLine)
        self = try parser.document()
    }

    /// Reads a data file that is compiled into the program. The unit tests read each of them, so an error is a bug.
    package static func builtIn<Value>(_ text: String, reading read: (YAMLNode) throws(YAMLError) -> Value) -> Value {
        do {
            return try read(try YAMLNode(parsing: text))
        } catch {
            preconditionFailure("line \(error.line) of a built-in data file: \(error.message)")
        }
    }
}

/// Builds nodes from libyaml's events. Aliases are refused, because a few of them can describe a huge document.
private final class YAMLParser {
    private enum Event {
        case scalar(String, isQuoted: Bool)
        case sequenceStart, mappingStart
        /// The end of a sequence, a mapping or the whole input.
        case end
    }

    private static let maxDepth = 32

    private let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
    private let input: UnsafeMutablePointer<UInt8>
    private let firstLine: Int
    /// The line of the latest event.
    private var line: Int

    init(_ text: String, firstLine: Int) {
        let bytes = Array(text.utf8)
        input = .allocate(capacity: bytes.count + 1)
        input.initialize(from: bytes, count: bytes.count)
        self.firstLine = firstLine
        line = firstLine
        precondition(yaml_parser_initialize(parser) == 1, "out of memory")
        yaml_parser_set_input_string(parser, input, bytes.count)
    }

    deinit {
        yaml_parser_delete(parser)
        parser.deallocate()
        input.deallocate()
    }

    func document() throws(YAMLError) -> YAMLNode {
        guard let root = try node(depth: 0) else { throw YAMLError("there is no YAML here", line: firstLine) }
        if let extra = try node(depth: 0) { throw extra.error("a second YAML document starts here") }
        return root
    }

    /// Nil at the end of the enclosing collection.
    private func node(depth: Int) throws(YAMLError) -> YAMLNode? {
        let event = try nextEvent()
        let start = line
        guard depth <= Self.maxDepth else {
            throw YAMLError("the YAML is nested more than \(Self.maxDepth) levels deep", line: start)
        }
        switch event {
        case .scalar(let text, let isQuoted):
            return YAMLNode(.scalar(text, isQuoted: isQuoted), line: start)
        case .sequenceStart:
            var elements: [YAMLNode] = []
            while let element = try node(depth: depth + 1) { elements.append(element) }
            return YAMLNode(.sequence(elements), line: start)
        case .mappingStart:
            return YAMLNode(.mapping(try entries(depth: depth + 1)), line: start)
        case .end:
            return nil
        }
    }

    private func entries(depth: Int) throws(YAMLError) -> [YAMLNode.Entry] {
        var entries: [YAMLNode.Entry] = []
        var seen: Set<String> = []
        while let keyNode = try node(depth: depth), let value = try node(depth: depth) {
            let key = try keyNode.text()
            guard seen.insert(key).inserted else { throw keyNode.error("the key \"\(key)\" appears twice") }
            entries.append(YAMLNode.Entry(key: key, line: keyNode.line, value: value))
        }
        return entries
    }

    private func nextEvent() throws(YAMLError) -> Event {
        while true {
            var event = yaml_event_t()
            guard yaml_parser_parse(parser, &event) == 1 else { throw syntaxError }
            defer { yaml_event_delete(&event) }
            line = firstLine + event.start_mark.line
            switch event.type {
            case YAML_SCALAR_EVENT:
                let scalar = event.data.scalar
                let text = String(
                    decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
                return .scalar(text, isQuoted: scalar.style != YAML_PLAIN_SCALAR_STYLE)
            case YAML_SEQUENCE_START_EVENT: return .sequenceStart
            case YAML_MAPPING_START_EVENT: return .mappingStart
            case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT, YAML_STREAM_END_EVENT, YAML_NO_EVENT: return .end
            case YAML_ALIAS_EVENT:
                throw YAMLError("YAML aliases are not supported; quote a value that starts with *", line: line)
            default: continue
            }
        }
    }

    private var syntaxError: YAMLError {
        let state = parser.pointee
        let problem = state.problem.map { text in String(cString: text) } ?? "unknown error"
        // For a forbidden character, libyaml gives an offset and no line.
        let before = UnsafeBufferPointer(
            start: input, count: state.error == YAML_READER_ERROR ? state.problem_offset : 0)
        let linesBefore = max(state.problem_mark.line, before.count { byte in byte == UInt8(ascii: "\n") })
        return YAMLError("invalid YAML: \(problem)", line: firstLine + linesBefore)
    }
}
