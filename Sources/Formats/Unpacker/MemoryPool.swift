import Support
import Synchronization

/// The memory that all threads together may hold for members unpacked whole.
package final class MemoryPool: Sendable {
    /// This default keeps a scan under 200 MB.
    package static let defaultSize = 160 * Int.mebibyte

    private let available: Mutex<Int>

    package init(bytes: Int = MemoryPool.defaultSize) {
        available = Mutex(bytes)
    }

    /// Gives back `returned` bytes and takes `wanted` in one step. If there is not enough, it does neither.
    func exchange(_ returned: Int, for wanted: Int) -> Bool {
        available.withLock { available in
            guard wanted <= available + returned else { return false }
            available += returned - wanted
            return true
        }
    }

    func giveBack(_ count: Int) {
        available.withLock { available in available += count }
    }
}
