import CheckedBytes

/// Turns increasing offsets in UTF-8 text into lines and columns, in one pass. LF, CRLF and CR each end a line.
package struct LineCounter {
    /// A place in a text. Both numbers count from 1, and columns count code points.
    package struct Position {
        package var line = 1
        package var column = 1
    }

    private let text: Bytes
    /// How far the text has been counted.
    private var offset = 0
    private var current = Position()

    package init(_ text: Bytes) {
        self.text = text
    }

    /// The line of one offset, as for an error. It counts from the start of the text on each call.
    package static func line(at offset: Int, in text: Bytes) -> Int {
        var counter = LineCounter(text)
        return counter.position(at: offset).line
    }

    /// The position of `target`, which must not be before the target of an earlier call.
    package mutating func position(at target: Int) -> Position {
        let end = min(target, text.count)
        guard offset < end else { return current }
        var position = current
        for place in offset..<end {
            let byte = text[place]
            // Of a CRLF, only the LF ends the line.
            if byte == "\n" || (byte == "\r" && text.byte(at: place + 1) != "\n") {
                position.line += 1
                position.column = 1
            } else if !UTF8.isContinuation(byte) {
                position.column += 1
            }
        }
        offset = end
        current = position
        return position
    }
}
