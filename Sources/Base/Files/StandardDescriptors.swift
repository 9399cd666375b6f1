import Libc

/// Standard input, output and error.
package enum StandardDescriptors {
    /// Opens `/dev/null` on each standard descriptor that is closed. Otherwise the next file to be opened would take
    /// that number, and receive everything meant for the descriptor. The access mode is reversed (standard input is
    /// write-only, the others are read-only), so that using the descriptor still fails.
    package static func reserveClosedOnes() throws(SystemError) {
        for descriptor in [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO] where fcntl(descriptor, F_GETFD) < 0 {
            let access = descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY
            // `open` returns the lowest free descriptor, which is `descriptor`.
            let standIn = Path.nullDevice.withCString { name in open(name, access | O_CLOEXEC) }
            guard standIn >= 0 else { throw .last }
        }
    }
}
