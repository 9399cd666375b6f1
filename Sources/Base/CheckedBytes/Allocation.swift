import Libc

/// A block of zeroed memory, which lives for as long as any view of it.
@usableFromInline final class Allocation {
    /// Blocks of at least this size use `mmap`, so that freeing them returns the memory to the system at once.
    private static let mappedSize = 1 << 20
    /// A larger block may never be filled, so its pages are left to be mapped as they are used.
    private static let maxPopulatedSize = 64 << 20

    @usableFromInline let start: UnsafeMutableRawPointer
    private let count: Int

    /// Nil if the system has no memory to give.
    @usableFromInline init?(count: Int) {
        precondition(count >= 0, "a negative size")
        let block = count >= Self.mappedSize ? Self.map(count) : calloc(max(count, 1), 1)
        guard let block else { return nil }
        start = block
        self.count = count
    }

    deinit {
        if count >= Self.mappedSize {
            munmap(start, count)
        } else {
            free(start)
        }
    }

    private static func map(_ count: Int) -> UnsafeMutableRawPointer? {
        var flags = MAP_PRIVATE | MAP_ANON
        #if os(Linux)
            // Mapping every page in one call is cheaper than a page fault for each. Huge pages can cost far more than
            // either in a virtual machine, whose host reclaims the free ones.
            if count <= maxPopulatedSize { flags |= MAP_POPULATE }
        #endif
        let block = mmap(nil, count, PROT_READ | PROT_WRITE, flags, -1, 0)
        guard block != MAP_FAILED else { return nil }
        return block
    }
}
