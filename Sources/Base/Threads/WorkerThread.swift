import Libc

/// A thread that runs one closure.
///
/// Dispatch is not used, because it waits forever if the system refuses to create a thread.
package struct WorkerThread {
    /// Carries the closure through C.
    private final class Job {
        let body: @Sendable () -> Void

        init(_ body: @escaping @Sendable () -> Void) {
            self.body = body
        }
    }

    private let handle: pthread_t

    /// Nil if the system has no memory for another thread, or allows no more.
    package init?(running body: @escaping @Sendable () -> Void) {
        #if canImport(Darwin)
            var handle: pthread_t?
        #else
            var handle = pthread_t()
        #endif
        let job = Unmanaged.passRetained(Job(body))
        let status = pthread_create(&handle, nil, { context in WorkerThread.runJob(at: context) }, job.toOpaque())
        guard status == 0, let started = handle as pthread_t? else {
            job.release()
            return nil
        }
        self.handle = started
    }

    /// Waits until the closure has returned. Call it once.
    package func join() {
        pthread_join(handle, nil)
    }

    private static func runJob(at context: UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? {
        guard let context else { return nil }
        Unmanaged<Job>.fromOpaque(context).takeRetainedValue().body()
        return nil
    }
}
