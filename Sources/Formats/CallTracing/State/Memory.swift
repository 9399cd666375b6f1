import ARM64
import Support

/// What one path has stored: on the stack, in the objects that it allocated, and in the image's variables.
/// What it does not hold is unknown.
struct Memory: Equatable {
    struct Cell: Equatable {
        let address: UInt64
        let size: Int
        var value: Value

        var end: UInt64 { address + UInt64(size) }
    }

    /// Made-up addresses, above any of the image's.
    static let heapStart: UInt64 = 1 << 48
    static let stackLimit: UInt64 = 1 << 49
    static let stackStart: UInt64 = 1 << 50
    static let end = 2 * stackStart
    /// Each allocated object gets this much room.
    static let objectSize: UInt64 = 1 << 12

    /// Far more than a debug build keeps. It bounds what a copy costs.
    private static let maxCells = 512

    /// In the order of their addresses.
    var cells: [Cell] = []
    /// Blocks and objects that were stored where any code may find them.
    var escaped: [UInt64] = []

    var count: Int { cells.count }

    /// Nil if the path has not stored there.
    func value(at address: UInt64, size: Int) -> Value? {
        let index = cells.partitionPoint { cell in cell.end > address }
        guard index < cells.count, cells[index].address <= address else { return nil }
        let cell = cells[index]
        let skipped = Int(address - cell.address)
        guard skipped + size <= cell.size else { return .unknown }

        let mask = UInt64.lowBits(size * UInt8.bitWidth)
        guard let number = cell.value.number else { return skipped == 0 ? cell.value.masked(by: mask) : .unknown }
        return .number(number >> (skipped * UInt8.bitWidth) & mask)
    }

    mutating func store(_ value: Value, at address: UInt64, size: Int) {
        guard address < Self.end else { return }
        let cell = Cell(address: address, size: size, value: value.masked(by: .lowBits(size * UInt8.bitWidth)))
        keepLowerPartOfNumber(before: address)
        let overwritten = indices(touching: address..<cell.end)
        // A variable of the image that is overwritten no longer has the value that the file gives it.
        let isWorthKeeping = cell.value != .unknown || address < Self.heapStart
        if isWorthKeeping, overwritten.count == 1 {
            cells[overwritten.lowerBound] = cell
            return
        }
        if !overwritten.isEmpty { cells.removeSubrange(overwritten) }
        if isWorthKeeping, cells.count < Self.maxCells { cells.insert(cell, at: overwritten.lowerBound) }
    }

    mutating func forget(_ addresses: Range<UInt64>) {
        let forgotten = indices(touching: addresses)
        if !forgotten.isEmpty { cells.removeSubrange(forgotten) }
    }

    /// Keeps what both hold.
    mutating func intersect(with other: Memory) {
        cells.removeAll { cell in other.value(at: cell.address, size: cell.size) != cell.value }
        for address in other.escaped { noteEscape(of: .local(address)) }
    }

    /// One store may have set several fields of a structure, and a later one changes only the last of them.
    mutating func keepLowerPartOfNumber(before address: UInt64) {
        let index = cells.partitionPoint { cell in cell.end > address }
        guard index < cells.count, cells[index].address < address, cells[index].value.number != nil else { return }
        let size = Int(address - cells[index].address)
        let lower = cells[index].value.masked(by: .lowBits(size * UInt8.bitWidth))
        cells[index] = Cell(address: cells[index].address, size: size, value: lower)
    }

    func indices(touching addresses: Range<UInt64>) -> Range<Int> {
        let first = cells.partitionPoint { cell in cell.end > addresses.lowerBound }
        var end = first
        while end < cells.count, cells[end].address < addresses.upperBound { end += 1 }
        return first..<end
    }
}
