import Bundles
import Redaction
import Support

/// A finding's message, with names stored separately from the wording: `"\(name: host) is open."`
///
/// This lets a report group findings that differ only in their subject, without parsing their text.
package struct Message: Sendable {
    private enum Part: Sendable {
        case words(String)
        case name(String)
        case detail(String)
        /// What stands for a function that has no name in its executable.
        case namelessFunction(String, at: Location)
    }

    private var parts: [Part] = []

    fileprivate init() {}

    package var text: String {
        var text = gist
        for case .detail(let sentence) in parts { text += " " + sentence }
        return text
    }

    /// The text without its details, for a report that shows the evidence beside it.
    package var gist: String { template(about: nil) }

    /// The gist without the subject's name. It is equal for findings that differ only in their subject.
    package func template(about subject: String?) -> String {
        var text = ""
        for part in parts {
            switch part {
            case .words(let words), .namelessFunction(let words, _): text += words
            case .name(let name): text += name == subject ? "" : name
            case .detail: break
            }
        }
        return text
    }

    /// Adds a sentence, after a space.
    package mutating func append(_ sentence: Message) {
        if !parts.isEmpty { parts.append(.words(" ")) }
        parts += sentence.parts
    }

    /// Adds a final sentence that repeats the evidence, for formats that cannot list evidence separately.
    package mutating func append(detail sentence: Message) {
        parts.append(.detail(sentence.text))
    }

    /// "-[Client load]", or "A function of Shop".
    package init(function location: Location, startingSentence: Bool) {
        let standIn = "\(startingSentence ? "A" : "a") function of \(location.file.lastPathComponent)"
        parts = [
            location.functionName.map { name in .name(FindingKey.shownSubject(name)) }
                ?? .namelessFunction(standIn, at: location)
        ]
    }

    func namingFunctions(by sources: [Location: SourcePlace]) -> Message {
        var message = self
        for case (let index, .namelessFunction(_, let location)) in parts.enumerated() {
            if let name = sources[location]?.function { message.parts[index] = .name(name) }
        }
        return message
    }

    /// The message followed by further sentences.
    package func appending(_ sentences: [String]) -> Message {
        var message = self
        for sentence in sentences { message.append("\(sentence)") }
        return message
    }
}

extension Message: ExpressibleByStringInterpolation {
    package struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var message = Message()

        package init(literalCapacity: Int, interpolationCount: Int) {
            message.parts.reserveCapacity(2 * interpolationCount + 1)
        }

        package mutating func appendLiteral(_ words: String) {
            message.parts.append(.words(words))
        }

        package mutating func appendInterpolation(_ value: some CustomStringConvertible) {
            appendLiteral(value.description)
        }

        /// Interpolates a name that may be the finding's subject, and masks its secrets in the same way as a subject's.
        package mutating func appendInterpolation(name: some CustomStringConvertible) {
            message.parts.append(.name(FindingKey.shownSubject(name.description)))
        }

        package mutating func appendInterpolation(_ phrase: Message) {
            message.parts += phrase.parts
        }
    }

    package init(stringLiteral words: String) {
        parts = [.words(words)]
    }

    package init(stringInterpolation: StringInterpolation) {
        self = stringInterpolation.message
    }
}
