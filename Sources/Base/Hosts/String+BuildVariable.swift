import CheckedBytes
import Support

extension String {
    /// Whether it holds `$(NAME)` or `${NAME}`, which Xcode expands in a build.
    package var isBuildVariable: Bool {
        // Looking for one byte is far cheaper than looking for a substring, and settles nearly every text.
        guard contains(ascii: "$") else { return false }
        return contains("$(") || contains("${")
    }
}

extension String {
    /// The delimiters with which templating tools other than Xcode mark a value for the build to fill in.
    private static let templateMarks = [("{{", "}}"), ("#{", "}"), ("%", "%"), ("@", "@"), ("<%", "%>")]

    /// Whether the text looks like something for a build to replace: a build variable, a macro such as `API_HOST`, or a
    /// template field.
    package var isPlaceholder: Bool { isBuildVariable || isMacro || isTemplateField }

    private var isMacro: Bool {
        let name = utf8.dropFirst(hasPrefix("$") ? 1 : 0)
        let isMarked = name.count < utf8.count || name.contains(UInt8(ascii: "_"))
        guard isMarked, name.contains(where: \.isUppercase) else { return false }
        return name.allSatisfy { byte in byte.isUppercase || byte.isDigit || byte == UInt8(ascii: "_") }
    }

    private var isTemplateField: Bool {
        guard let first = utf8.first, !first.isAlphanumeric else { return false }
        return Self.templateMarks.contains { opening, closing in
            hasPrefix(opening) && dropFirst(opening.count + 1).contains(closing)
        }
    }
}
