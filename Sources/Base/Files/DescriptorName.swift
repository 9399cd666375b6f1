import CheckedBytes
import Libc

/// The file descriptor that a path such as `/dev/stderr`, `/dev/fd/3` or `/proc/1/fd/1` refers to.
package enum DescriptorName {
    /// A descriptor of this process, which may be closed.
    case own(OutputFile)
    case ofAnotherProcess

    private static let standardNames = [
        Path("/dev/stdin"): STDIN_FILENO, Path("/dev/stdout"): STDOUT_FILENO, Path("/dev/stderr"): STDERR_FILENO,
    ]
    private static let ownFolders = [Path("/dev/fd/"), Path("/proc/self/fd/"), Path("/proc/thread-self/fd/")]

    /// Nil for any other path. The usual spellings work even where /dev and /proc are not mounted.
    package init?(_ path: Path) {
        if let descriptor = Self.standardNames[path] {
            self = .own(OutputFile(descriptor: descriptor))
            return
        }
        guard let descriptor = Int32(path.lastComponent.text) else { return nil }

        let folder = path.folder.resolved ?? path.folder
        if Self.ownFolders.contains(where: { own in (own.resolved ?? own) == folder }) {
            self = .own(OutputFile(descriptor: descriptor))
        } else if folder.bytes.starts(with: "/proc/"), folder.lastComponent.equals("fd") {
            self = .ofAnotherProcess
        } else {
            return nil
        }
    }
}
