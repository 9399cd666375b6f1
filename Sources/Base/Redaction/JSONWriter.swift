import CheckedBytes
import Support

/// Keys and strings are masked as they are written.
extension JSON {
    /// On one line.
    package var compactText: String {
        var writer = JSONWriter(lineBreak: nil)
        writer.write(self)
        return writer.output
    }

    /// Over several lines, for a place that is already indented by `columns`.
    package func text(indentedBy columns: Int = 0) -> String {
        var writer = JSONWriter(lineBreak: "\n" + String(repeating: " ", count: columns))
        writer.write(self)
        return writer.output
    }
}

/// Turns a value into text.
private struct JSONWriter {
    private static let indent = "  "

    private(set) var output = ""
    /// A line break with the present indentation. Nil where everything goes on one line.
    private var lineBreak: String?

    init(lineBreak: String?) {
        self.lineBreak = lineBreak
    }

    mutating func write(_ value: JSON) {
        switch value {
        case .null:
            output += "null"
        case .boolean(let flag):
            output += String(flag)
        case .number(let number):
            writeNumber(number)
        case .string(let text):
            writeString(text.masked)
        case .verbatim(let text):
            writeString(text)
        case .array(let elements):
            writeList(elements, opening: "[", closing: "]") { writer, element in writer.write(element) }
        case .object(let members):
            writeList(members, opening: "{", closing: "}") { writer, member in writer.writeMember(member) }
        }
    }

    /// Writes each item on a line of its own, one level deeper than the brackets.
    private mutating func writeList<Item>(
        _ items: [Item], opening: String, closing: String, writeItem: (inout JSONWriter, Item) -> Void
    ) {
        output += opening
        if !items.isEmpty {
            let outerLineBreak = lineBreak
            lineBreak?.append(Self.indent)
            for (index, item) in items.enumerated() {
                if index > 0 { output += "," }
                startLine()
                writeItem(&self, item)
            }
            lineBreak = outerLineBreak
            startLine()
        }
        output += closing
    }

    private mutating func startLine() {
        if let lineBreak { output += lineBreak }
    }

    private mutating func writeMember(_ member: JSON.Member) {
        writeString(member.key.masked)
        output += lineBreak == nil ? ":" : ": "
        write(member.value)
    }

    /// A whole number is written without ".0".
    private mutating func writeNumber(_ number: Double) {
        if let integer = Int(exactly: number) {
            output += String(integer)
        } else {
            output += String(number)
        }
    }

    private mutating func writeString(_ text: String) {
        output += "\""
        output += Self.escaped(text)
        output += "\""
    }

    /// JSON often ends up in a terminal or a CI log, so invisible characters and CI logging commands are escaped too.
    /// The decoded value is unchanged.
    private static func escaped(_ text: String) -> String {
        let isPlain = text.utf8.allSatisfy { byte in byte.isPrintable && byte != "\"" && byte != "\\" && byte != "#" }
        if isPlain { return text }

        var followsHash = false
        return text.escaping { scalar in
            defer { followsHash = scalar == "#" }
            switch scalar {
            case "\"": return #"\""#
            case "\\": return #"\\"#
            case "\n": return #"\n"#
            // "##" starts a CI logging command.
            case "#" where followsHash: return unicodeEscape(of: scalar)
            default: return scalar.isInvisible ? unicodeEscape(of: scalar) : nil
            }
        }
    }

    /// `\uXXXX`, twice for a scalar that UTF-16 writes as a pair.
    private static func unicodeEscape(of scalar: Unicode.Scalar) -> String {
        let escapes = scalar.utf16.map { unit in "\\u" + unit.paddedHexadecimal }
        return escapes.joined()
    }
}
