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

    package init(_ document: [UInt8]) {
        Self.setUpLibrary
        unparsed = document[...]
        queue.initialize(to: EventQueue())
        var callbacks = EventQueue.callbacks
        parser = xmlCreatePushParserCtxt(&callbacks, queue, nil, 0, nil)
        if let parser {
            xmlCtxtUseOptions(parser, Int32(XML_PARSE_NONET.rawValue))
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
        if parser.pointee.errNo != XML_ERR_OK.rawValue {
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
        callbacks.startElementNs = { context, name, _, _, _, _, _, _, _ in
            guard let name else { return }
            EventQueue.at(context)?.pointee.add(.start(name: String(cString: name)))
        }
        callbacks.endElementNs = { context, name, _, _ in
            guard let name else { return }
            EventQueue.at(context)?.pointee.add(.end(name: String(cString: name)))
        }
        callbacks.characters = { context, characters, count in
            EventQueue.at(context)?.pointee.pendingText += UnsafeBufferPointer(start: characters, count: Int(count))
        }
        callbacks.ignorableWhitespace = callbacks.characters
        callbacks.serror = { context, error in
            EventQueue.at(context)?.pointee.addError(code: error?.pointee.code)
        }
        return callbacks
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
