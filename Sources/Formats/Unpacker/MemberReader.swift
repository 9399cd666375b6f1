import CheckedBytes
import Support

/// One thread's way to read members. libdeflate is more than twice as fast as a stream but needs the member whole,
/// so it serves while the budget lasts. Both ways give the same bytes and name the same faults, but only a stream
/// can meet `ByteReader.passLimit`.
package final class MemberReader {
    /// One workspace of this size serves all the small members in turn.
    private static let minWorkspaceSize = Int.mebibyte
    /// A workspace up to this many times too large is kept, because fresh pages cost a fault each.
    private static let toleratedExcess = 8

    private let container: any Container
    private let budget: MemoryBudget
    private var workspace = MutableBytes(count: 0)
    /// Earlier workspaces of which a caller has kept some bytes. They count against the budget until it lets go.
    private var keptWorkspaces: [MutableBytes] = []

    package init(_ container: any Container, budget: MemoryBudget) {
        self.container = container
        self.budget = budget
    }

    deinit {
        budget.giveBack(workspace.count)
        for kept in keptWorkspaces {
            budget.giveBack(kept.count)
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

    /// Takes the memory to unpack a member whole, if the budget has it.
    package func prepare(for member: Int) -> Bool {
        guard let needed = container.workspaceSize(for: member) else { return false }
        setAsideWorkspaceIfKept()
        freeWorkspacesNoLongerKept()

        let size = max(needed, Self.minWorkspaceSize)
        let isSuitable = workspace.count >= size && workspace.count / Self.toleratedExcess <= size
        return isSuitable || replaceWorkspace(size: size)
    }

    private func replaceWorkspace(size: Int) -> Bool {
        guard budget.exchange(workspace.count, for: size) else { return false }
        // The old one goes first, so that the two never add up.
        workspace = MutableBytes(count: 0)
        guard let fresh = MutableBytes(countIfAvailable: size) else {
            budget.giveBack(size)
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
            budget.giveBack(size)
        }
    }
}
