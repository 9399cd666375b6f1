import ARM64
import Support

/// What one path has stored: on the stack, in the memory that it allocated, in globals and in abstract objects.
struct Memory: Equatable {
    struct Cell: Equatable {
        let address: UInt64
        let size: Int
        var value: Value

        var end: UInt64 { address + UInt64(size) }
    }

    // Made-up addresses, above any of the image's. In rising order: the heap, the stack, the caller's stack, the frames
    // of the `async` callers, and the `async` frames that the path allocates.
    static let heapStart: UInt64 = 1 << 48
    static let stackLimit: UInt64 = 1 << 49
    static let stackStart: UInt64 = 1 << 50
    static let callerFramesStart = stackStart + objectSize
    static let taskFramesStart = stackStart + 8 * objectSize
    static let end = 2 * stackStart
    /// Each allocation gets this much room.
    static let objectSize: UInt64 = 1 << 32

    /// Far more than a debug build keeps. It bounds what a copy costs.
    private static let maxCells = 512

    /// In the order of their addresses.
    var cells: [Cell] = []
    /// Blocks and objects that were stored where any code may find them.
    var escaped: [UInt64] = []
    /// The latest is last.
    var fields: [Field] = []
    var dictionaries: [AbstractDictionary] = []

    var count: Int { dictionaries.reduce(cells.count + fields.count) { sum, each in sum + each.entries.count } }

    static func mask(ofSize size: Int) -> UInt64 { .lowBits(size * UInt8.bitWidth) }

    /// Nil if the path has not stored there.
    func value(at address: UInt64, size: Int) -> Value? {
        let index = cells.partitionPoint { cell in cell.end > address }
        guard index < cells.count, cells[index].address <= address else { return nil }
        let cell = cells[index]
        let skipped = Int(address - cell.address)
        let inCell = min(size, cell.size - skipped)
        guard let number = cell.value.number else {
            let isWhole = skipped == 0 && inCell == size
            return isWhole ? cell.value.masked(by: Self.mask(ofSize: size)) : .undecided(cell.value, .unknown)
        }
        let lower = number >> (skipped * UInt8.bitWidth) & Self.mask(ofSize: inCell)
        guard inCell < size else { return .number(lower) }
        // The number was stored in pieces.
        let rest = value(at: cell.end, size: size - inCell) ?? .unknown
        return rest.number.map { upper in .number(lower | upper << (inCell * UInt8.bitWidth)) }
            ?? .undecided(rest, .unknown)
    }

    mutating func store(_ value: Value, at address: UInt64, size: Int) {
        guard address < Self.end else { return }
        let cell = Cell(address: address, size: size, value: value.masked(by: Self.mask(ofSize: size)))
        splitNumber(at: address)
        splitNumber(at: cell.end)
        let overwritten = indices(touching: address..<cell.end)
        // Without a cell, a global or a slot of the caller's would be read as its earlier value.
        let isWorthKeeping = cell.value != .unknown || address < Self.heapStart || Self.isOfCaller(address)

        if isWorthKeeping, overwritten.count == 1 {
            cells[overwritten.lowerBound] = cell
            return
        }
        if !overwritten.isEmpty { cells.removeSubrange(overwritten) }
        if isWorthKeeping, cells.count < Self.maxCells { cells.insert(cell, at: overwritten.lowerBound) }
    }

    static func isOfCaller(_ address: UInt64) -> Bool { (stackStart..<taskFramesStart).contains(address) }

    mutating func forget(_ addresses: Range<UInt64>) {
        splitNumber(at: addresses.lowerBound)
        splitNumber(at: addresses.upperBound)
        let forgotten = indices(touching: addresses)
        if !forgotten.isEmpty { cells.removeSubrange(forgotten) }
    }

    mutating func join(with other: Memory, in sets: inout ValueSets) {
        for index in cells.indices {
            let theirs = other.value(at: cells[index].address, size: cells[index].size) ?? .unknown
            if theirs != cells[index].value { cells[index].value = sets.join(cells[index].value, theirs) }
        }
        cells.removeAll { cell in cell.value == .unknown && cell.address >= Self.heapStart }
        for address in other.escaped { noteEscape(of: .local(address)) }
        joinObjects(with: other, in: &sets)
    }

    /// One store may have set several fields of a structure, or several bytes of a buffer. This makes two cells of it,
    /// so that a later store changes only one of them.
    mutating func splitNumber(at address: UInt64) {
        let index = cells.partitionPoint { cell in cell.end > address }
        guard index < cells.count, cells[index].address < address, let number = cells[index].value.number else {
            return
        }
        let whole = cells[index]
        let size = Int(address - whole.address)
        cells[index] = Cell(address: whole.address, size: size, value: .number(number & Self.mask(ofSize: size)))
        guard cells.count < Self.maxCells else { return }
        let upper = Cell(address: address, size: whole.size - size, value: .number(number >> (size * UInt8.bitWidth)))
        cells.insert(upper, at: index + 1)
    }

    func indices(touching addresses: Range<UInt64>) -> Range<Int> {
        let first = cells.partitionPoint { cell in cell.end > addresses.lowerBound }
        var end = first
        while end < cells.count, cells[end].address < addresses.upperBound { end += 1 }
        return first..<end
    }
}
