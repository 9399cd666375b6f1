import Libc

/// A file, a pipe or a terminal that is open for writing. Nothing is buffered.
package struct OutputFile: Equatable, Sendable {
    package static let standardOutput = OutputFile(descriptor: STDOUT_FILENO)
    package static let standardError = OutputFile(descriptor: STDERR_FILENO)

    /// Anyone may read and write a new file, less what the user's umask takes away.
    private static let defaultPermissions: mode_t = 0o666
    private static let permissionBits: mode_t = 0o777

    private let descriptor: Int32

    init(descriptor: Int32) {
        self.descriptor = descriptor
    }

    /// Opens an existing file, such as a named pipe or a device, without truncating it.
    package init(opening path: Path) throws(SystemError) {
        try self.init(path, flags: O_APPEND | O_NOCTTY)
    }

    /// Creates a new file. Fails if the path already exists, even as a symbolic link.
    init(creating path: Path) throws(SystemError) {
        try self.init(path, flags: O_CREAT | O_EXCL)
    }

    private init(_ path: Path, flags: Int32) throws(SystemError) {
        descriptor = path.withCString { name in open(name, O_WRONLY | O_CLOEXEC | flags, Self.defaultPermissions) }
        guard descriptor >= 0 else { throw .last }
    }

    package var status: FileStatus? { FileStatus(descriptor: descriptor) }

    /// Whether the descriptor was inherited from the parent process and is open for writing.
    package var isInherited: Bool {
        let flags = fcntl(descriptor, F_GETFD)
        // Every descriptor that this process opens has `FD_CLOEXEC`, and no descriptor with that flag survives `exec`.
        guard flags >= 0, flags & FD_CLOEXEC == 0 else { return false }
        return fcntl(descriptor, F_GETFL) & O_ACCMODE != O_RDONLY
    }

    package var isTerminal: Bool { isatty(descriptor) == 1 }

    /// Whether this is the process's controlling terminal, `/dev/tty`.
    package var isControllingTerminal: Bool { tcgetpgrp(descriptor) >= 0 }

    /// In columns. Nil unless this is a terminal that knows its size.
    package var terminalWidth: Int? {
        var size = winsize()
        guard ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0 else { return nil }
        return Int(size.ws_col)
    }

    /// Writes all of the text, however many calls that takes.
    package func write(_ text: String) throws(SystemError) {
        var text = text
        let result = text.withUTF8 { buffer in
            Result { () throws(SystemError) in try write(buffer) }
        }
        try result.get()
    }

    /// Some file systems report a failed write only here.
    package func close() throws(SystemError) {
        guard Libc.close(descriptor) == 0 else { throw .last }
    }

    /// Gives this file the permissions of another, if that one exists.
    func copyPermissions(from path: Path) {
        var status = stat()
        guard path.withCString({ name in stat(name, &status) }) == 0 else { return }
        fchmod(descriptor, status.st_mode & Self.permissionBits)
    }

    private func write(_ buffer: UnsafeBufferPointer<UInt8>) throws(SystemError) {
        var rest = buffer
        while !rest.isEmpty {
            let count = Libc.write(descriptor, rest.baseAddress, rest.count)
            if count >= 0 {
                rest = UnsafeBufferPointer(rebasing: rest.dropFirst(count))
            } else if errno == EAGAIN {
                waitForRoom()
            } else if errno != EINTR {
                throw .last
            }
        }
    }

    /// Another process that shares a pipe may have made it non-blocking.
    private func waitForRoom() {
        let noTimeout: Int32 = -1
        var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        poll(&request, 1, noTimeout)
    }
}
