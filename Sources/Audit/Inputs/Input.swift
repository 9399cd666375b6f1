import CheckedBytes
import Files
import Support
import Unpacker

/// One thing to audit.
package struct Input: Sendable {
    package enum Content: Sendable {
        /// `-` is standard input.
        case file(Path)
        /// An unzipped bundle or archive. `companion` names the folder beside it that holds its on-demand resources.
        case folder(Path, companion: Bytes? = nil)
        case opened(Source)
        /// An input that was found but cannot be opened. It is reported as an error, so that it is not silently
        /// skipped.
        case unreadable(InputError)
    }

    package let name: String
    package let content: Content
    /// Where it lies on disk, so that no report is written over it. Nil for a folder that was only searched.
    package let path: Path?

    package init(name: String, content: Content) {
        self.init(name: name, content: content, path: nil)
    }

    init(at path: Path, _ content: Content) {
        let isPlaceOnly = if case .unreadable = content { FileStatus(path)?.kind == .folder } else { false }
        self.init(name: path.name, content: content, path: isPlaceOnly ? nil : path)
    }

    init(name: String, content: Content, path: Path?) {
        self.name = name
        self.content = content
        self.path = path
    }
}
