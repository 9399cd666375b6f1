import Support
import Unpacker

/// The order in which threads take files. Urgent files go first, then large files, so that no thread is left with a
/// large file at the end. The rest stay in file order.
struct WorkQueue {
    struct Job {
        /// The caller's index for the file.
        let index: Int
        let member: Int
        /// The bytes to unpack.
        let size: Int
        let isUrgent: Bool
    }

    private static let largeSize = 256 * Int.kibibyte
    private static let smallBatch = 32
    /// How many of the largest files are considered when looking for one that fits the memory budget.
    private static let choices = 3

    private var urgent: [Job]
    /// Largest last.
    private var large: [Job]
    private var small: ArraySlice<Job>

    init(_ jobs: [Job]) {
        urgent = jobs.filter(\.isUrgent)
        large = jobs.filter { job in !job.isUrgent && job.size >= Self.largeSize }.sorted(by: \.size)
        small = jobs.filter { job in !job.isUrgent && job.size < Self.largeSize }[...]
    }

    /// Nil once all are taken.
    mutating func takeBatch(preparing reader: MemberReader) -> ArraySlice<Job>? {
        if let job = urgent.popLast() { return [job] }
        if let largest = large.indices.last {
            // While another thread holds the memory, a slightly smaller member can still take the fast path.
            let fitting = large.indices.suffix(Self.choices).last { index in
                2 * large[index].size > large[largest].size && reader.prepare(for: large[index].member)
            }
            return [large.remove(at: fitting ?? largest)]
        }
        let batch = small.prefix(Self.smallBatch)
        small = small.dropFirst(Self.smallBatch)
        return batch.isEmpty ? nil : batch
    }
}
