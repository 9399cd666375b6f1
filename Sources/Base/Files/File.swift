import CheckedBytes
import Libc
import Support

/// A file that is open for reading. Reads at an offset are safe from several threads.
package final class File: Sendable, ByteStream {
    /// Nil for a pipe or a device.
    package let size: Int?
    package let isDevice: Bool
    private let descriptor: Int32
    private let isOwned: Bool

    package static var standardInput: File { File(descriptor: STDIN_FILENO, isOwned: false) }

    /// If `followingLinks` is false, a symbolic link is an error, and opening does not block if a pipe has replaced the
    /// file.
    package convenience init(path: Path, followingLinks: Bool = true) throws(InputError) {
        let flags = O_RDONLY | O_CLOEXEC | (followingLinks ? 0 : O_NOFOLLOW | O_NONBLOCK)
        let descriptor = path.withCString { name in open(name, flags) }
        guard descriptor >= 0 else { throw InputError("cannot open it: \(SystemError.last)") }
        self.init(descriptor: descriptor, isOwned: true)
    }

    private init(descriptor: Int32, isOwned: Bool) {
        self.descriptor = descriptor
        self.isOwned = isOwned
        var status = stat()
        let kind = fstat(descriptor, &status) == 0 ? status.st_mode & S_IFMT : nil
        size = kind == S_IFREG ? Int(status.st_size) : nil
        isDevice = kind == S_IFCHR
    }

    deinit {
        if isOwned { close(descriptor) }
    }

    /// The whole of a file that the user named, such as a config.
    package static func contents(of path: Path, limit: Int) throws(InputError) -> Bytes {
        do throws(InputError) {
            let file = try File(path: path)
            let size = file.size ?? 0
            guard size <= limit, let content = try file.readAll(limit: limit, expecting: size) else {
                throw InputError("the file is over the limit of \(limit / .mebibyte) MiB")
            }
            return content
        } catch {
            throw error.located(in: path.name)
        }
    }

    package func read(into buffer: MutableBytes) throws(InputError) -> Int {
        try fill(buffer) { start, count in Libc.read(descriptor, start, count) }
    }

    /// Fills `buffer` unless the file ends first, and returns the count.
    package func read(into buffer: MutableBytes, at offset: Int) throws(InputError) -> Int {
        var filled = 0
        while filled < buffer.count {
            let count = try fill(buffer.slice(from: filled)) { start, count in
                pread(descriptor, start, count, off_t(offset + filled))
            }
            if count == 0 { break }
            filled += count
        }
        return filled
    }

    /// Makes one read, and makes it again if a signal interrupts it.
    private func fill(
        _ buffer: MutableBytes, with read: (UnsafeMutableRawPointer?, Int) -> Int
    ) throws(InputError) -> Int {
        while true {
            let count = buffer.withUnsafeMutableBytes { memory in read(memory.baseAddress, memory.count) }
            if count >= 0 { return count }
            guard errno == EINTR else { throw InputError("cannot read it: \(SystemError.last)") }
        }
    }
}
