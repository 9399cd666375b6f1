import RuleEngine
import Support
import YAML

/// A message or a subject, with placeholders such as `{function}`.
struct Template: Sendable {
    private enum Part: Sendable {
        case words(String)
        case placeholder(String)
    }

    let line: Int
    private var parts: [Part] = []

    init(_ node: YAMLNode) throws(YAMLError) {
        line = node.line
        guard !node.isMapping else { throw node.error("put a text that starts with { in quotation marks") }
        for (index, piece) in try node.text().components(separatedBy: "{").enumerated() {
            let halves = piece.components(separatedBy: "}")
            guard halves.count == (index == 0 ? 1 : 2) else { throw node.error("the braces do not match") }
            if index > 0 { parts.append(.placeholder(halves[0])) }
            if let words = halves.last, !words.isEmpty { parts.append(.words(words)) }
        }
    }

    /// As a subject, `none` puts all the matches of a bundle in one finding.
    var isNone: Bool {
        if parts.count == 1, case .words("none") = parts[0] { true } else { false }
    }

    var placeholders: [String] {
        parts.compactMap { part in if case .placeholder(let name) = part { name } else { nil } }
    }

    /// `value` is told whether the placeholder starts the text.
    func filled(_ value: (_ placeholder: String, _ isFirst: Bool) -> Message) -> Message {
        parts.enumerated().reduce("") { message, each -> Message in
            switch each.element {
            case .words(let words): "\(message)\(words)"
            case .placeholder(let name): "\(message)\(value(name, each.offset == 0))"
            }
        }
    }
}
