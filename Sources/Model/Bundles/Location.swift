import Plist
import Redaction
import Support

/// A place in an app. Reports turn it into text, each in its own way.
package enum Location: Sendable {
    /// A file as a whole.
    case file(String)
    case key(KeyLocation)
    /// A byte offset from the start of the file.
    case offset(Int, file: String)
    /// An instruction's address, and the name of the function that contains it, if known.
    case function(String?, address: UInt64, file: String)
    /// A line of a source file.
    case line(Int, file: String)

    package var file: String {
        switch self {
        case .key(let key): key.file
        case .file(let file), .offset(_, let file), .function(_, _, let file), .line(_, let file): file
        }
    }

    package var key: KeyLocation? {
        guard case .key(let key) = self else { return nil }
        return key
    }

    package var functionName: String? {
        guard case .function(let name, _, _) = self else { return nil }
        return name
    }

    /// Nil for anything but an instruction.
    package var address: UInt64? {
        guard case .function(_, let address, _) = self else { return nil }
        return address
    }

    /// Nil for anything but a line of source, or a key in a text plist.
    package var lineNumber: Int? {
        if case .line(let number, _) = self { number } else { position.map { position in Int(position.line) } }
    }

    /// With the name that a dSYM gives its function, if the executable has none.
    package func named(by sources: [Location: SourcePlace]) -> Location {
        guard case .function(nil, let address, let file) = self else { return self }
        return .function(sources[self]?.function, address: address, file: file)
    }

    /// Empty for anything but a plist key.
    package var keyPath: [String] { key?.keyPath ?? [] }

    /// `keyPath` for display, with secrets masked in any key that looks like a URL.
    package var shownKeyPath: [String] { keyPath.map(URLMask.maskedIfURL) }

    /// Nil for anything but a key in a text plist.
    package var position: TextPosition? { key?.position }
}

/// Two key locations are equal if their files and key paths are, whatever values they hold.
extension Location: Hashable {
    package static func == (left: Location, right: Location) -> Bool {
        left.file == right.file && left.keyPath == right.keyPath && left.point == right.point
    }

    package func hash(into hasher: inout Hasher) {
        hasher.combine(file)
        hasher.combine(keyPath)
        hasher.combine(point)
    }

    private enum Point: Hashable {
        case offset(Int)
        case address(UInt64)
    }

    private var point: Point? {
        switch self {
        case .file, .key: nil
        case .offset(let offset, _), .line(let offset, _): .offset(offset)
        case .function(_, let address, _): .address(address)
        }
    }
}
