import CTermination
import CXML
import Libc

/// Parses an XML document with libxml2, which may not use the network.
///
/// Each element of the sequence holds the events of one more chunk, so `joined()` gives all events in order.
package final class XMLEventReader: Sequence, IteratorProtocol {
    /// Small chunks keep libxml2 under its 10 MB look-ahead limit without `XML_PARSE_HUGE`.
    private static let chunkSize = 1 << 16
    /// libxml2 must be set up once, before any thread parses.
    private static let setUpLibrary: Void = {
        // Stop when memory runs out: a document that failed to parse for that reason would look malformed.
        xmlMemSetup(free, malloc_or_stop, realloc_or_stop, strdup_or_stop)
        xmlInitParser()
    }()

    /// The callbacks reach the queue by its address, so it has memory of its own.
    private let queue = UnsafeMutablePointer<EventQueue>.allocate(capacity: 1)
    private let parser: xmlParserCtxtPtr?
    private var unparsed: ArraySlice<UInt8>

    /// `document` is UTF-8, whatever its declaration says.
    package init(_ document: [UInt8]) {
        Self.setUpLibrary
        unparsed = document[...]
        queue.initialize(to: EventQueue())
        var callbacks = EventQueue.callbacks
        parser = xmlCreatePushParserCtxt(&callbacks, queue, nil, 0, nil)
        if let parser {
            xmlCtxtUseOptions(parser, Int32(XML_PARSE_NONET.rawValue | XML_PARSE_IGNORE_ENC.rawValue))
        }
    }

    deinit {
        xmlFreeParserCtxt(parser)
        queue.deinitialize(count: 1)
        queue.deallocate()
    }

    package func next() -> [XMLEvent]? {
        guard !unparsed.isEmpty, !queue.pointee.hasFailed else { return nil }
        if let parser {
            parseNextChunk(with: parser)
        } else {
            queue.pointee.fail(with: .outOfMemory)
        }
        return queue.pointee.takeEvents()
    }

    private func parseNextChunk(with parser: xmlParserCtxtPtr) {
        let chunk = unparsed.prefix(Self.chunkSize)
        unparsed.removeFirst(chunk.count)
        let isLast: Int32 = unparsed.isEmpty ? 1 : 0
        chunk.withUnsafeBytes { buffer in
            let characters = buffer.assumingMemoryBound(to: CChar.self)
            _ = xmlParseChunk(parser, characters.baseAddress, Int32(characters.count), isLast)
        }
        // In case libxml2 has stopped without calling back.
        if parser.pointee.wellFormed == 0 || parser.pointee.disableSAX != 0 {
            queue.pointee.addError(code: parser.pointee.errNo)
        }
    }
}

/// Collects what libxml2's SAX2 callbacks report.
private struct EventQueue {
    private var events: [XMLEvent] = []
    /// libxml2 reports a text in pieces, which are joined here until the next tag.
    private var pendingText: [UInt8] = []
    private(set) var hasFailed = false

    /// Callbacks for a parser whose context is a queue.
    static var callbacks: xmlSAXHandler {
        var callbacks = xmlSAXHandler()
        callbacks.initialized = XML_SAX2_MAGIC
        callbacks.startElementNs = { context, name, prefix, _, _, _, attributeCount, _, fields in
            var attributes: [String: String] = [:]
            // Each attribute is five pointers: its name, prefix and namespace, and the start and the end of its value.
            for first in stride(from: 0, to: 5 * Int(attributeCount), by: 5) {
                guard let fields, let start = fields[first + 3], let end = fields[first + 4] else { continue }
                let value = String(decoding: UnsafeBufferPointer(start: start, count: end - start), as: UTF8.self)
                attributes[EventQueue.qualified(fields[first], by: fields[first + 1])] = value
            }
            EventQueue.at(context)?.pointee.add(
                .start(name: EventQueue.qualified(name, by: prefix), attributes: attributes))
        }
        callbacks.endElementNs = { context, name, prefix, _ in
            EventQueue.at(context)?.pointee.add(.end(name: EventQueue.qualified(name, by: prefix)))
        }
        callbacks.characters = { context, characters, count in
            EventQueue.at(context)?.pointee.pendingText += UnsafeBufferPointer(start: characters, count: Int(count))
        }
        callbacks.ignorableWhitespace = callbacks.characters
        callbacks.serror = { context, error in
            // Parsing goes on after anything less, such as a namespace prefix that is not declared.
            guard error?.pointee.level == XML_ERR_FATAL else { return }
            EventQueue.at(context)?.pointee.addError(code: error?.pointee.code)
        }
        return callbacks
    }

    private static func qualified(_ name: UnsafePointer<xmlChar>?, by prefix: UnsafePointer<xmlChar>?) -> String {
        let localName = name.map { name in String(cString: name) } ?? ""
        return prefix.map { prefix in String(cString: prefix) + ":" + localName } ?? localName
    }

    private static func at(_ context: UnsafeMutableRawPointer?) -> UnsafeMutablePointer<EventQueue>? {
        context?.assumingMemoryBound(to: EventQueue.self)
    }

    /// The events since the last call.
    mutating func takeEvents() -> [XMLEvent] {
        defer { events = [] }
        return events
    }

    mutating func addError(code: Int32?) {
        let isMismatch = code == Int32(XML_ERR_TAG_NAME_MISMATCH.rawValue)
        fail(with: isMismatch ? .mismatchedEndTag : .malformed)
    }

    mutating func fail(with fault: XMLEvent.Fault) {
        add(.error(fault))
        hasFailed = true
    }

    private mutating func add(_ event: XMLEvent) {
        guard !hasFailed else { return }
        if !pendingText.isEmpty {
            events.append(.text(String(decoding: pendingText, as: UTF8.self)))
            pendingText.removeAll(keepingCapacity: true)
        }
        events.append(event)
    }
}
