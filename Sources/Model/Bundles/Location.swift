import Plist
import Redaction
import Support

/// A place in an app. Reports turn it into text, each in its own way.
package enum Location: Sendable {
    /// A file as a whole.
    case file(String)
    case key(KeyLocation)
    /// A count of bytes from the file's start.
    case offset(Int, file: String)
    /// An instruction, by its address, and the function that holds it if that has a name.
    case function(String?, address: UInt64, file: String)

    package var file: String {
        switch self {
        case .key(let key): key.file
        case .file(let file), .offset(_, let file), .function(_, _, let file): file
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

    /// Empty for anything but a plist key.
    package var keyPath: [String] { key?.keyPath ?? [] }

    /// The same for a report, with the secrets of any key that is written like a URL masked.
    package var shownKeyPath: [String] { keyPath.map(URLMask.maskedIfURL) }

    /// Nil for anything but a key in a text plist.
    package var position: TextPosition? { key?.position }
}

/// Two keys are the same place if their paths are, whatever values they hold.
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
        case .offset(let offset, _): .offset(offset)
        case .function(_, let address, _): .address(address)
        }
    }
}
