/// The kind of text in which a URL appears, which determines how values are delimited.
package enum Syntax: Sendable {
    /// Exactly one string, whose bounds a table or a parser gave.
    case string
    /// NUL-terminated strings, end to end.
    case cStrings
    /// Strings among other data.
    case binary
    /// JavaScript, and other text with the same quotes and comments.
    case script
    /// CSS.
    case style
    /// HTML and XML.
    case markup
    /// Lines of keys and values, with `#` comments.
    case settings
    /// JSON, and text of no known kind.
    case text
    /// Written for people, so nothing in it is a value.
    case document

    /// Whether the text is the content of strings, and not source that writes them between quotes.
    var isStringContent: Bool { self == .string || self == .cStrings || self == .binary }
    var mayHoldWideStrings: Bool { self == .binary || self == .cStrings }
}
