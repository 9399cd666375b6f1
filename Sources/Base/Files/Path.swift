import CheckedBytes
import Libc

/// A path on disk. It is bytes, since a file's name need not be UTF-8.
package struct Path: Hashable, Comparable, Sendable {
    package static let nullDevice = Path("/dev/null")

    package let bytes: Bytes

    package init(_ bytes: Bytes) {
        self.bytes = bytes
    }

    package init(_ text: String) {
        bytes = Bytes(text.utf8)
    }

    package init(cString: UnsafePointer<CChar>) {
        bytes = Bytes(UnsafeRawBufferPointer(start: cString, count: strlen(cString)))
    }

    /// The working directory with links resolved, or `.` if it has been removed.
    package static var workingDirectory: Path { Path(".").resolved ?? Path(".") }

    /// The path as reports show it.
    package var name: String { bytes.text }

    /// What follows the last slash.
    package var lastComponent: Bytes {
        guard let slash = bytes.lastIndex(of: "/") else { return bytes }
        return bytes.slice(from: slash + 1)
    }

    /// The parent folder: everything up to the last slash, or the working directory if there is no slash.
    package var folder: Path {
        guard let slash = bytes.lastIndex(of: "/") else { return Path(".") }
        return Path(bytes.slice(to: slash + 1))
    }

    /// The absolute path with every link resolved. Nil on failure, and `SystemError.last` then says why.
    package var resolved: Path? {
        guard let resolved = withCString({ name in realpath(name, nil) }) else { return nil }
        defer { free(resolved) }
        return Path(cString: resolved)
    }

    /// The path of something inside this folder.
    package func appending(_ inner: Bytes) -> Path {
        let separator = bytes.ends(with: "/") ? "" : "/"
        return Path(Bytes(Array(bytes) + separator.utf8 + inner))
    }

    /// For handing the path to the C library.
    package func withCString<Value>(_ body: (UnsafePointer<CChar>) -> Value) -> Value {
        body(bytes.map(CChar.init(truncatingIfNeeded:)) + [0])
    }

    package static func < (left: Path, right: Path) -> Bool { left.bytes < right.bytes }
}
