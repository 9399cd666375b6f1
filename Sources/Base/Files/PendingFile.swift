import CheckedBytes
import Libc

/// A file that appears whole or not at all: it is written under a temporary name, and renamed into its place.
///
/// The temporary file is removed if it is never committed, and if the process is interrupted or crashes.
package final class PendingFile {
    /// What to write to. Close it before `commit`.
    package let output: OutputFile
    private let target: Path
    private let temporary: Path
    private var isCommitted = false

    /// Call this while no other thread runs, as `Termination.removeIfCutShort` requires.
    package init(replacing target: Path) throws(SystemError) {
        // The name is random, not the process ID: in a container, a killed run may have left a file with the same ID.
        let number = UInt64.random(in: .min ... .max)
        // A rename is atomic only within one file system, so the temporary file goes in the target's folder.
        let temporary = target.folder.appending(Bytes(".ipa-audit-\(number).tmp".utf8))
        Termination.removeIfCutShort(temporary)
        output = try OutputFile(creating: temporary)
        self.target = target
        self.temporary = temporary

        // Replacing a private file must keep it private.
        output.copyPermissions(from: target)
    }

    deinit {
        guard !isCommitted else { return }
        _ = temporary.withCString { name in unlink(name) }
    }

    /// Puts the file in its place, over whatever was there.
    package func commit() throws(SystemError) {
        let result = temporary.withCString { oldName in
            target.withCString { newName in rename(oldName, newName) }
        }
        guard result == 0 else { throw .last }
        isCommitted = true
    }
}
