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
    /// What the pool has granted for the workspace. The workspace is allocated only when a member is read.
    private var reservedSize = 0
    /// Earlier workspaces whose bytes a caller still holds. They count against the pool until they are released.
    private var keptWorkspaces: [MutableBytes] = []

    package init(_ container: any Container, pool: MemoryPool) {
        self.container = container
        self.pool = pool
    }

    deinit {
        pool.giveBack(reservedSize)
        for kept in keptWorkspaces {
            pool.giveBack(kept.count)
        }
    }

    /// Runs `body`, which may read the member in any order, and makes sure that the member passed its CRC.
    /// Bytes that are kept beyond the call stay valid, but hold the whole member's memory: copy what must last.
    package func read<Value>(
        _ member: Int, _ body: (ByteReader) throws(InputError) -> Value
    ) throws(InputError) -> Value {
        if prepare(for: member), allocateWorkspace(), let whole = container.unpackWhole(member, in: workspace) {
            return try body(ByteReader(whole))
        }
        let reader = try container.checkingReader(for: member)
        let value = try body(reader)
        try reader.finish()
        return value
    }

    /// Reserves the memory to unpack a member whole, if the pool has it. This is quick enough to do under a lock.
    package func prepare(for member: Int) -> Bool {
        guard let needed = container.workspaceSize(for: member) else { return false }
        setAsideWorkspaceIfKept()
        freeWorkspacesNoLongerKept()

        let size = max(needed, Self.minWorkspaceSize)
        if reservedSize >= size, reservedSize / Self.toleratedExcess <= size { return true }
        guard pool.exchange(reservedSize, for: size) else { return false }
        workspace = MutableBytes(count: 0)
        reservedSize = size
        return true
    }

    private func allocateWorkspace() -> Bool {
        guard workspace.count != reservedSize else { return true }
        guard let fresh = MutableBytes(countIfAvailable: reservedSize) else {
            pool.giveBack(reservedSize)
            reservedSize = 0
            return false
        }
        workspace = fresh
        return true
    }

    /// Unpacking over bytes that a caller still has would change them.
    private func setAsideWorkspaceIfKept() {
        guard !workspace.isUniquelyHeld() else { return }
        keptWorkspaces.append(workspace)
        reservedSize -= workspace.count
        workspace = MutableBytes(count: 0)
    }

    private func freeWorkspacesNoLongerKept() {
        for index in keptWorkspaces.indices.reversed() where keptWorkspaces[index].isUniquelyHeld() {
            let size = keptWorkspaces.remove(at: index).count
            pool.giveBack(size)
        }
    }
}
