import CheckedBytes
import Support

/// Reads members on one thread. libdeflate is more than twice as fast as streaming but needs the whole member in
/// memory, so it is used when the memory pool allows. Both ways give the same bytes and report the same errors,
/// except that only streaming can exceed `ByteReader.passLimit`.
package final class MemberReader {
    /// One workspace of this size serves most small members in turn. It comes from the heap: mapping and unmapping a
    /// larger one took a quarter of the time for a small app.
    private static let minWorkspaceSize = 128 * Int.kibibyte
    /// A workspace is reused if it is at most this many times too large, because each fresh page costs a page fault.
    private static let toleratedExcess = 8

    private let container: any Container
    private let pool: MemoryPool
    private var workspace = MutableBytes(count: 0)
    /// Earlier workspaces whose bytes a caller still holds. They count against the pool until they are released.
    private var keptWorkspaces: [MutableBytes] = []

    package init(_ container: any Container, pool: MemoryPool) {
        self.container = container
        self.pool = pool
    }

    deinit {
        pool.giveBack(workspace.count)
        for kept in keptWorkspaces {
            pool.giveBack(kept.count)
        }
    }

    /// Runs `body`, which may read the member in any order, and makes sure that the member passed its CRC.
    /// Bytes that are kept beyond the call stay valid, but hold the whole member's memory: copy what must last.
    package func read<Value>(
        _ member: Int, _ body: (ByteReader) throws(InputError) -> Value
    ) throws(InputError) -> Value {
        if prepare(for: member), let whole = container.unpackWhole(member, in: workspace) {
            return try body(ByteReader(whole))
        }
        let reader = try container.checkingReader(for: member)
        let value = try body(reader)
        try reader.finish()
        return value
    }

    /// Takes the memory to unpack a member whole, if the pool has it.
    package func prepare(for member: Int) -> Bool {
        guard let needed = container.workspaceSize(for: member) else { return false }
        setAsideWorkspaceIfKept()
        freeWorkspacesNoLongerKept()

        let size = max(needed, Self.minWorkspaceSize)
        let isSuitable = workspace.count >= size && workspace.count / Self.toleratedExcess <= size
        return isSuitable || replaceWorkspace(size: size)
    }

    private func replaceWorkspace(size: Int) -> Bool {
        guard pool.exchange(workspace.count, for: size) else { return false }
        // Free the old workspace first, so that the two are never in memory together.
        workspace = MutableBytes(count: 0)
        guard let fresh = MutableBytes(countIfAvailable: size) else {
            pool.giveBack(size)
            return false
        }
        workspace = fresh
        return true
    }

    /// Unpacking over bytes that a caller still has would change them.
    private func setAsideWorkspaceIfKept() {
        guard !workspace.isUniquelyHeld() else { return }
        keptWorkspaces.append(workspace)
        workspace = MutableBytes(count: 0)
    }

    private func freeWorkspacesNoLongerKept() {
        for index in keptWorkspaces.indices.reversed() where keptWorkspaces[index].isUniquelyHeld() {
            let size = keptWorkspaces.remove(at: index).count
            pool.giveBack(size)
        }
    }
}
