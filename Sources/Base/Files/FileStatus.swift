import Libc

/// The kind, size and identity of the file at a path, from `stat`.
package struct FileStatus: Sendable {
    package enum Kind: Sendable {
        case file, folder, link
        /// A pipe, a socket or a device.
        case special
    }

    /// Equal for two paths to one file.
    package struct Identity: Hashable, Sendable {
        let device: UInt64
        let inode: UInt64
    }

    package let kind: Kind
    package let size: Int
    package let identity: Identity

    /// Nil if `stat` fails, as it does when the path does not exist.
    package init?(_ path: Path, followingLinks: Bool = true) {
        var status = stat()
        let result = path.withCString { name in followingLinks ? stat(name, &status) : lstat(name, &status) }
        guard result == 0 else { return nil }
        self.init(status)
    }

    /// Nil if the descriptor is closed.
    init?(descriptor: Int32) {
        var status = stat()
        guard fstat(descriptor, &status) == 0 else { return nil }
        self.init(status)
    }

    private init(_ status: stat) {
        kind =
            switch status.st_mode & S_IFMT {
            case S_IFREG: .file
            case S_IFDIR: .folder
            case S_IFLNK: .link
            default: .special
            }
        size = Int(status.st_size)
        identity = Identity(device: UInt64(truncatingIfNeeded: status.st_dev), inode: UInt64(status.st_ino))
    }
}
