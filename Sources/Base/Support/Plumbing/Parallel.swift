import Dispatch
import Synchronization
import Threads

/// Work on several threads.
package enum Parallel {
    /// What the work spends its time on, which says how many threads can help.
    package enum Load {
        /// No more threads than cores.
        case computing
        /// As many threads as asked for.
        case waiting
    }

    /// Runs `body` on up to `workers` threads, including the calling thread, and returns when all are done.
    ///
    /// The system may give fewer threads, so each run of `body` must go on until no work is left.
    package static func run(workers: Int, load: Load = .computing, _ body: @escaping @Sendable () -> Void) {
        guard workers > 1 else { return body() }
        let threadCount = load == .computing ? min(workers, Environment.coreCount) : workers
        let others = (1..<threadCount).compactMap { _ in WorkerThread(running: body) }
        body()
        for thread in others {
            thread.join()
        }
    }

    /// Transforms the items on several threads, and hands the results to `deliver` one at a time, in order.
    /// At most `lookahead` results wait for an earlier one.
    package static func forEachInOrder<Item: Sendable, Output: Sendable>(
        _ items: [Item], workers: Int, load: Load = .computing, lookahead: Int,
        transform: @escaping @Sendable (Item) -> Output,
        deliver: @escaping @Sendable (Output) -> Void
    ) {
        let nextIndex = Atomic(0)
        let queue = Mutex(OrderedQueue<Output>())
        let room = DispatchSemaphore(value: lookahead)
        run(workers: min(workers, items.count), load: load) {
            while true {
                room.wait()
                let index = nextIndex.add(1, ordering: .relaxed).oldValue
                guard index < items.count else {
                    room.signal()
                    return
                }
                let output = transform(items[index])
                // The lock is not held while a result is delivered, so the other threads can go on to their next items.
                var next = queue.withLock { queue in queue.insert(output, at: index) }
                while let ready = next.take() {
                    deliver(ready)
                    room.signal()
                    next = queue.withLock { queue in queue.advance() }
                }
            }
        }
    }
}

/// Takes numbered values in any order, and gives them back in sequence, to one caller at a time.
private struct OrderedQueue<Value: Sendable> {
    private var waiting: [Int: Value] = [:]
    /// The value that is being delivered, or else the one that is awaited.
    private var currentIndex = 0

    /// Returns the value if its turn has come. The caller must then deliver it, and call `advance`.
    mutating func insert(_ value: Value, at index: Int) -> Value? {
        if index == currentIndex { return value }
        waiting[index] = value
        return nil
    }

    /// Returns the next value, if that has arrived.
    mutating func advance() -> Value? {
        currentIndex += 1
        return waiting.removeValue(forKey: currentIndex)
    }
}
