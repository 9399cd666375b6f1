import CTermination
import Libc

/// How the process ends.
package enum Termination {
    /// Call it first, before any thread starts. Running out of memory then ends the process with `failureStatus`.
    package static func watch(failureStatus: Int32) {
        termination_watch(failureStatus)
        // A write to a closed pipe or socket then fails with an error instead of ending the process.
        signal(SIGPIPE, SIG_IGN)
    }

    /// Ends the process. Any other call of `exit` is treated as a fatal failure inside a library.
    package static func exit(_ status: Int32) -> Never {
        termination_exit(status)
    }

    /// Removes the file if the process is interrupted or crashes. Call it while no other thread runs.
    static func removeIfCutShort(_ path: Path) {
        path.withCString { name in termination_remove_file(name) }
    }
}
