import Bundles
import RuleEngine
import Support
import Synchronization
import Unpacker

/// Reads the files of one container on several threads. The outcome does not depend on how many there are.
struct ParallelReading: Sendable {
    /// Each extra thread needs about this many bytes of work to be worth starting.
    private static let workPerThread = 512 * Int.kibibyte
    /// The cost of opening a member, expressed in bytes of work.
    private static let workPerFile = Int.kibibyte

    let container: any Container
    let readers: [any FileReader]
    let threads: Int
    let memory: MemoryPool

    var exceededLimit: InputError? { readers.flatMap(\.budgets).first(where: \.isExceeded)?.error }

    /// Reads the files at those indexes, and returns those that changed, in any order. If no reader wants a file by its
    /// name, only its first bytes are read, which may show that it needs opening after all.
    func read(_ indexes: [Int], of unread: [SearchedFile]) -> [(index: Int, file: SearchedFile)] {
        let jobs = indexes.map { index in
            let size = unread[index].needsOpening ? unread[index].file.size : 0
            return WorkQueue.Job(
                index: index, member: unread[index].member, size: size, isUrgent: unread[index].isUrgent)
        }
        let work = jobs.reduce(0) { total, job in total + job.size + Self.workPerFile }
        let queue = Mutex(WorkQueue(jobs))
        let changed = Mutex([(index: Int, file: SearchedFile)]())

        Parallel.run(workers: min(threads, 1 + work / Self.workPerThread)) {
            let reader = MemberReader(container, pool: memory)
            while exceededLimit == nil, let batch = queue.withLock({ queue in queue.takeBatch(preparing: reader) }) {
                let outcomes = batch.compactMap { job in
                    outcome(of: unread[job.index], with: reader).map { file in (index: job.index, file: file) }
                }
                changed.withLock { changed in changed += outcomes }
            }
        }
        return changed.withLock { changed in changed }
    }

    /// Nil if reading added nothing to the file's record, which is the usual case.
    private func outcome(of unread: SearchedFile, with reader: MemberReader) -> SearchedFile? {
        var file = unread
        do throws(InputError) {
            guard file.wasOffered || file.needsOpening else {
                // The file is skipped because of its path, so verify that the path is genuine.
                try container.verifyIdentity(of: file.member)
                return nil
            }
            guard file.needsOpening else {
                file.offer(startingWith: try container.head(of: file.member, count: OpenFile.headSize), to: readers)
                return file.needsOpening || !file.file.facts.isEmpty ? file : nil
            }
            try reader.read(file.member) { content throws(InputError) in try file.read(content) }
            return file.code == nil && file.file.facts.isEmpty ? nil : file
        } catch {
            // Discard whatever was read from a damaged file.
            file = unread
            file.error = error.located(in: unread.file.name)
            return file
        }
    }
}
