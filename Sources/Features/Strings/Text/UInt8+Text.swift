import CheckedBytes

/// The classes of bytes that the search tells apart.
extension UInt8 {
    /// What an ASCII host name is made of.
    var isHostCharacter: Bool { isAlphanumeric || self == "." || self == "-" || self == "_" }
    /// A visible ASCII character or white space, as opposed to the data around a string.
    var isText: Bool { isPrintable || isSpace }
    /// A single or a double quote.
    var isPlainQuote: Bool { self == "\"" || self == "'" }
    /// A plain quote, or the backtick of a template string.
    var isQuote: Bool { isPlainQuote || self == "`" }
}
