import CheckedBytes
import Support

/// Keys and strings are masked as they are written.
extension JSON {
    /// On one line.
    package var compactText: String {
        var writer = JSONWriter(indentation: nil)
        writer.write(self)
        return writer.text
    }

    /// Over several lines, for a place that is already indented by `columns`.
    package func text(indentedBy columns: Int = 0) -> String {
        var writer = JSONWriter(indentation: columns)
        writer.write(self)
        return writer.text
    }
}

/// Turns a value into text. It collects bytes, since appending many short pieces to a `String` is several times slower.
private struct JSONWriter {
    private static let indentationStep = 2
    /// A large report is collected in pieces, since one array that doubles needs more memory.
    private static let pieceSize = 256 * Int.kibibyte

    private var pieces: [String] = []
    /// What follows the pieces.
    private var output: [UInt8] = []
    /// The present number of spaces at the start of a line. Nil where everything goes on one line.
    private var indentation: Int?
    /// Holds the string that is being written.
    private let scratch = MutableBytes(count: 1024)

    init(indentation: Int?) {
        self.indentation = indentation
    }

    var text: String {
        let rest = String(decoding: output, as: UTF8.self)
        guard !pieces.isEmpty else { return rest }
        var text = ""
        text.reserveCapacity(pieces.reduce(output.count) { size, piece in size + piece.utf8.count })
        for piece in pieces + [rest] { text += piece }
        return text
    }

    mutating func write(_ value: JSON) {
        switch value {
        case .null:
            output += Bytes(literal: "null")
        case .boolean(let flag):
            output += Bytes(literal: flag ? "true" : "false")
        case .number(let number):
            // A whole number is written without ".0".
            output += (Int(exactly: number).map(String.init) ?? String(number)).utf8
        case .string(let text):
            writeString(text, masking: true)
        case .verbatim(let text):
            writeString(text, masking: false)
        case .array(let elements):
            writeList(count: elements.count, opening: "[", closing: "]") { writer, index in
                writer.write(elements[index])
            }
        case .object(let members):
            writeList(count: members.count, opening: "{", closing: "}") { writer, index in
                writer.writeString(members[index].key, masking: true)
                writer.write(ascii: ":")
                if writer.indentation != nil { writer.write(ascii: " ") }
                writer.write(members[index].value)
            }
        }
    }

    /// Writes each item on a line of its own, one level deeper than the brackets.
    private mutating func writeList(
        count: Int, opening: Unicode.Scalar, closing: Unicode.Scalar, writeItem: (inout JSONWriter, Int) -> Void
    ) {
        write(ascii: opening)
        if count > 0 {
            indentation? += Self.indentationStep
            for index in 0..<count {
                if index > 0 { write(ascii: ",") }
                startLine()
                writeItem(&self, index)
                if output.count >= Self.pieceSize {
                    pieces.append(String(decoding: output, as: UTF8.self))
                    output.removeAll(keepingCapacity: true)
                }
            }
            indentation? -= Self.indentationStep
            startLine()
        }
        write(ascii: closing)
    }

    private mutating func write(ascii character: Unicode.Scalar) { output.append(UInt8(ascii: character)) }

    private mutating func startLine() {
        guard let indentation else { return }
        write(ascii: "\n")
        output += repeatElement(UInt8(ascii: " "), count: indentation)
    }

    private mutating func writeString(_ text: String, masking: Bool) {
        let bytes = scratch.overwritten(with: text)
        write(ascii: "\"")
        if masking, let masked = String.masking(bytes) {
            output += Self.escaped(masked).utf8
        } else if bytes.allSatisfy({ byte in byte.isPrintable && byte != "\"" && byte != "\\" && byte != "#" }) {
            output += bytes
        } else {
            output += Self.escaped(text).utf8
        }
        write(ascii: "\"")
    }

    /// JSON often ends up in a terminal or a CI log, so invisible characters and CI logging commands are escaped too.
    /// The decoded value is unchanged.
    private static func escaped(_ text: String) -> String {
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
