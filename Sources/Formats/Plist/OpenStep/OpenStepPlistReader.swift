import CheckedBytes
import Support

/// Reads the old text format: `{ key = value; list = (a, "b c"); data = <0a1b>; }`.
///
/// The braces around the root may be left out, as in `.strings` files.
struct OpenStepPlistReader {
    private var scanner: OpenStepScanner
    private var valueCount = 0

    private init(_ text: Bytes) {
        scanner = OpenStepScanner(text)
    }

    static func read(_ text: Bytes) throws(InputError) -> PlistValue {
        var reader = OpenStepPlistReader(text)
        if reader.scanner.peek() == nil { return .dictionary([]) }
        let root = try reader.readValue(depth: 0)
        if reader.scanner.peek() == nil { return root }

        // A string with more after it was the first key of a dictionary without braces.
        guard root.string != nil else { throw reader.scanner.failure("text follows the end of the plist") }
        return try readDictionaryWithoutBraces(text)
    }

    private static func readDictionaryWithoutBraces(_ text: Bytes) throws(InputError) -> PlistValue {
        var reader = OpenStepPlistReader(text)
        let entries = try reader.readEntries(depth: 1)
        guard reader.scanner.peek() == nil else { throw reader.scanner.failure("a key is expected") }
        return .dictionary(entries)
    }

    /// `depth` is the number of collections around the value.
    private mutating func readValue(depth: Int) throws(InputError) -> PlistValue {
        try countValue()
        if let text = try scanner.readString() { return .string(text) }
        if scanner.take("<") { return .data(try scanner.readRestOfData()) }

        guard depth < PlistLimits.nesting else { throw PlistLimits.tooDeep }
        if scanner.take("{") {
            let entries = try readEntries(depth: depth + 1)
            try scanner.expect("}")
            return .dictionary(entries)
        }
        if scanner.take("(") { return .array(try readElements(depth: depth + 1)) }
        throw scanner.failure("a value is expected")
    }

    /// Reads an array from after its `(`. A comma may follow the last element.
    private mutating func readElements(depth: Int) throws(InputError) -> [PlistValue] {
        var elements: [PlistValue] = []
        while !scanner.take(")") {
            elements.append(try readValue(depth: depth))
            guard scanner.take(",") || scanner.peek() == UInt8(ascii: ")") else {
                throw scanner.failure("\",\" or \")\" is expected")
            }
        }
        return elements
    }

    /// Reads entries for as long as a key comes next.
    private mutating func readEntries(depth: Int) throws(InputError) -> [PlistEntry] {
        var entries: [PlistEntry] = []
        while let entry = try readEntry(depth: depth) {
            entries.append(entry)
        }
        return entries
    }

    /// Nil if no key comes next.
    private mutating func readEntry(depth: Int) throws(InputError) -> PlistEntry? {
        let keyStart = scanner.positionOfNextToken()
        guard let key = try scanner.readString() else { return nil }
        var position = Self.position(ofKeyFrom: keyStart, to: scanner.currentPosition())

        // `key;` is short for `key = key;`.
        if scanner.take(";") {
            try countValue()
            return PlistEntry(key, .string(key), position: position)
        }
        try scanner.expect("=")
        position.valueLine = Int32(scanner.positionOfNextToken().line)
        let value = try readValue(depth: depth)
        try scanner.expect(";")
        return PlistEntry(key, value, position: position)
    }

    /// For a key that spans several lines, the position covers only the opening quote.
    private static func position(ofKeyFrom start: LineCounter.Position, to end: LineCounter.Position) -> TextPosition {
        let endColumn = end.line == start.line ? end.column : start.column + 1
        return TextPosition(
            line: Int32(start.line),
            column: Int32(start.column),
            endColumn: Int32(endColumn),
            valueLine: Int32(start.line))
    }

    private mutating func countValue() throws(InputError) {
        valueCount += 1
        guard valueCount <= PlistLimits.values else { throw PlistLimits.tooManyValues }
    }
}
