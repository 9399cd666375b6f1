import Libc

/// A block of zeroed memory, which lives for as long as any view of it.
@usableFromInline final class Allocation {
    /// glibc keeps blocks up to this size in a cache for each thread, which `calloc` does not use.
    private static let maxCachedSize = 1024
    /// Blocks of at least this size use `mmap`, so that freeing them returns the memory to the system at once.
    private static let mappedSize = 1 << 20
    /// A larger block may never be filled, so its pages are left to be mapped as they are used.
    private static let maxPopulatedSize = 160 << 20
    /// `MADV_POPULATE_WRITE`, which older headers lack. Linux before 5.14 refuses it, and that does no harm.
    private static let populateForWriting: Int32 = 23

    @usableFromInline let start: UnsafeMutableRawPointer
    private let count: Int

    /// Nil if the system has no memory to give.
    @usableFromInline init?(count: Int) {
        precondition(count >= 0, "a negative size")
        let block =
            switch count {
            case ...Self.maxCachedSize: Self.allocateSmall(count)
            case ..<Self.mappedSize: calloc(count, 1)
            default: Self.map(count)
            }
        guard let block else { return nil }
        start = block
        self.count = count
    }

    deinit {
        switch count {
        case ...Self.maxCachedSize: start.deallocate()
        case ..<Self.mappedSize: free(start)
        default: munmap(start, count)
        }
    }

    private static func allocateSmall(_ count: Int) -> UnsafeMutableRawPointer? {
        let block = UnsafeMutableRawPointer.allocate(byteCount: max(count, 1), alignment: 1)
        block.initializeMemory(as: UInt8.self, repeating: 0, count: count)
        return block
    }

    private static func map(_ count: Int) -> UnsafeMutableRawPointer? {
        let block = mmap(nil, count, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0)
        guard let block, block != MAP_FAILED else { return nil }
        #if os(Linux)
            // Mapping many pages in one call is cheaper than a page fault for each. But each call holds a lock that
            // other threads need to allocate, so it is done in steps. Huge pages can cost far more than either in a
            // virtual machine, whose host reclaims the free ones.
            guard count <= maxPopulatedSize else { return block }
            for offset in stride(from: 0, to: count, by: mappedSize) {
                madvise(block + offset, min(mappedSize, count - offset), populateForWriting)
            }
        #endif
        return block
    }
}
