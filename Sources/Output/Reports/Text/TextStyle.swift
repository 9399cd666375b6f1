import RuleEngine

/// The width and colour support of the output.
package struct TextStyle: Sendable {
    package var width = 100
    package var hasColor = false

    package init() {}
}

/// A text colour or weight. The raw values are ANSI SGR codes.
package enum Ink: String {
    case plain = ""
    case bold = "1"
    case dim = "2"
    case red = "1;31"
    case green = "1;32"
    case yellow = "1;33"
    case blue = "1;34"
    /// For what is less safe than the default.
    case weak = "33"
}

/// A span of text in one `Ink`.
package struct Stroke {
    let text: String
    let ink: Ink

    package init(_ text: String, _ ink: Ink = .plain) {
        self.text = text
        self.ink = ink
    }

    init(spaces count: Int) {
        self.init(String(repeating: " ", count: max(0, count)))
    }

    /// The text wrapped in ANSI escape codes.
    var painted: String { ink == .plain ? text : "\u{1B}[\(ink.rawValue)m\(text)\u{1B}[0m" }
}

extension Severity {
    /// "HIGH  ", in its colour.
    var label: Stroke {
        let ink: Ink =
            switch self {
            case .high: .red
            case .medium: .yellow
            case .low: .blue
            case .info: .bold
            }
        return Stroke(rawValue.uppercased() + "  ", ink)
    }

    /// "high?  ", for findings of low confidence.
    var unsureLabel: Stroke { Stroke(rawValue + "?  ", .dim) }
}

extension String {
    /// With spaces after it, up to `width` characters.
    func padded(to width: Int) -> String { self + String(repeating: " ", count: Swift.max(0, width - count)) }
}
