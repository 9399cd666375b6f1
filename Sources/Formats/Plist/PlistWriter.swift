import Redaction
import Support

/// Renders plist values as lines of XML. Text from an app is neutralised, so the lines are safe to print.
package enum PlistWriter {
    /// It looks like "-", but has no meaning in XML.
    private static let unicodeHyphen: Unicode.Scalar = "\u{2010}"
    private static let documentStart = [
        #"<?xml version="1.0" encoding="UTF-8"?>"#,
        #"<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">"#,
        #"<plist version="1.0">"#,
    ]

    /// A whole plist file that wraps the lines of its root value.
    package static func document(body: [String]) -> String {
        let lines = documentStart + body + ["</plist>"]
        return lines.joined(separator: "\n") + "\n"
    }

    /// A value with all that it holds. Each level is indented by `indent`.
    package static func lines(of value: PlistValue, indent: String = "  ") -> [String] {
        switch value {
        case .dictionary(let entries) where !entries.isEmpty:
            let content = entries.flatMap { entry in [key(entry.key)] + lines(of: entry.value, indent: indent) }
            return enclose(content, in: .dict, indent: indent)
        case .array(let elements) where !elements.isEmpty:
            let content = elements.flatMap { element in lines(of: element, indent: indent) }
            return enclose(content, in: .array, indent: indent)
        default:
            return [opening(of: value)]
        }
    }

    /// A value's first line: a leaf whole, or the start tag of a collection.
    package static func opening(of value: PlistValue) -> String {
        switch value {
        case .dictionary(let entries): entries.isEmpty ? "<dict/>" : "<dict>"
        case .array(let elements): elements.isEmpty ? "<array/>" : "<array>"
        case .string(let text): "<string>\(escaped(text))</string>"
        case .integer(let number): "<integer>\(number)</integer>"
        case .real(let number): "<real>\(number)</real>"
        case .boolean(let flag): "<\(flag)/>"
        case .data(let bytes): "<data>\(Base64.encode(bytes))</data>"
        case .other(let type): "<string>(\(type))</string>"
        }
    }

    package static func key(_ key: String) -> String {
        "<key>\(escaped(key))</key>"
    }

    /// An XML comment. Each "--" in the text is broken up, so that the text cannot close the comment.
    package static func comment(_ text: String) -> String {
        var content = String.UnicodeScalarView()
        for scalar in text.sanitized.unicodeScalars {
            let isSecondDash = scalar == "-" && content.last == "-"
            content.append(isSecondDash ? unicodeHyphen : scalar)
        }
        return "<!-- \(String(content)) -->"
    }

    private static func enclose(_ content: [String], in element: PlistElement, indent: String) -> [String] {
        let indented = content.map { line in indent + line }
        return ["<\(element.name)>"] + indented + ["</\(element.name)>"]
    }

    private static func escaped(_ text: String) -> String {
        text.sanitized.escaping { scalar in
            switch scalar {
            case "&": "&amp;"
            case "<": "&lt;"
            case ">": "&gt;"
            default: nil
            }
        }
    }
}
