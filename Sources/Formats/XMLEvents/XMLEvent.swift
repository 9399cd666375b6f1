/// A parser event in an XML document. Comments are not reported.
package enum XMLEvent: Equatable, Sendable {
    /// Why a document could not be parsed.
    package enum Fault: Equatable, Sendable {
        /// An end tag has another name than the element that is open.
        case mismatchedEndTag
        /// Anything else that XML forbids.
        case malformed
        case outOfMemory
    }

    /// A name has its namespace prefix, if it is written with one.
    case start(name: String, attributes: [String: String])
    /// An empty element, such as `<a/>`, has an end too.
    case end(name: String)
    /// All the text between two tags, with its references resolved.
    case text(String)
    /// No event follows this one.
    case error(Fault)
}
