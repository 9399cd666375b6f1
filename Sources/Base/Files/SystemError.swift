import Libc

/// A failed system call, described by `strerror`.
package struct SystemError: Error, CustomStringConvertible {
    package let code: Int32

    package init(code: Int32) {
        self.code = code
    }

    /// The failure of this thread's last call.
    package static var last: SystemError { SystemError(code: errno) }

    /// Whether the reader of a pipe has gone away.
    package var isBrokenPipe: Bool { code == EPIPE }

    package var description: String { String(cString: strerror(code)) }
}
