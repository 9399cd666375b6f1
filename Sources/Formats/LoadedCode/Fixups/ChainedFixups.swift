import CheckedBytes
import Support

/// The imports and pointers of a newer image. Each pointer is stored in a packed form, with the distance to the next.
struct ChainedFixups: Fixups {
    private static let subject: StaticString = "its table of chained fixups"
    private static let pageWithoutFixups = 0xFFFF
    /// Every pointer lies at a multiple of this.
    private static let alignment = 4
    private static let pointersPerStep = 16

    private(set) var imports: [Bytes] = []
    private let base: UInt64
    private var format = ChainedPointerFormat.offset
    /// One bit for each place of the slice at which a pointer may lie.
    private var isPointer: [UInt64]

    init(table: Bytes, base: UInt64, slice: Bytes, space: AddressSpace, work: Budget) throws(InputError) {
        self.base = base
        isPointer = Array(repeating: 0, count: slice.count / Self.alignment / UInt64.bitWidth + 1)

        var header = ByteCursor(table, of: Self.subject)
        try header.skip(4)  // The version.
        let starts = table.slice(from: try header.integer(4))
        let records = table.slice(from: try header.integer(4))
        let names = table.slice(from: try header.integer(4))
        let count = try header.integer(4)
        guard let layout = ImportLayout(rawValue: try header.integer(4)), try header.integer(4) == 0 else {
            throw InputError("\(Self.subject) has its imports in a form that is not known")
        }

        var cursor = ByteCursor(records, of: Self.subject)
        while imports.count < count, work.spend(Budget.stepsPerEntry) {
            imports.append(names.slice(from: try layout.nameOffset(at: &cursor)).cString ?? .empty)
        }

        var segments = ByteCursor(starts, of: Self.subject)
        for _ in 0..<(try segments.integer(4)) {
            let offset = try segments.integer(4)
            guard offset != 0 else { continue }
            try markPointers(ofSegment: starts.slice(from: offset), in: slice, space: space, work: work)
        }
    }

    func word(stored: UInt64, atOffset offset: Int) -> Word {
        let place = offset / Self.alignment
        let isMarked = isPointer[place / UInt64.bitWidth] >> (place % UInt64.bitWidth) & 1 == 1
        guard isMarked, offset.isMultiple(of: Self.alignment) else { return .number(stored) }
        return format.word(of: stored, base: base)
    }

    private mutating func markPointers(
        ofSegment record: Bytes, in slice: Bytes, space: AddressSpace, work: Budget
    ) throws(InputError) {
        var cursor = ByteCursor(record, of: Self.subject)
        try cursor.skip(4)  // The record's size.
        let pageSize = try cursor.unsigned(2)
        guard let format = ChainedPointerFormat(rawValue: try cursor.integer(2)) else {
            throw InputError("\(Self.subject) has pointers in a form that is not known")
        }
        self.format = format
        let segmentStart = base &+ (try cursor.unsigned(8))
        try cursor.skip(4)  // A bound for 32-bit pointers.

        for page in 0..<(try cursor.unsigned(2)) {
            guard work.spend(1) else { return }
            let start = try cursor.integer(2)
            let address = segmentStart &+ page * pageSize &+ UInt64(start)
            guard start != Self.pageWithoutFixups, let offset = space.offset(of: address) else { continue }
            let pageEnd = offset + Int(pageSize) - start
            work.spend(markChain(from: offset, in: slice.slice(to: pageEnd + Self.alignment)) / Self.pointersPerStep)
        }
    }

    /// Returns how many pointers the chain has.
    private mutating func markChain(from start: Int, in bytes: Bytes) -> Int {
        var offset = start
        var count = 0
        while let stored = bytes.littleEndian(UInt64.self, at: offset) {
            let place = offset / Self.alignment
            isPointer[place / UInt64.bitWidth] |= 1 << (place % UInt64.bitWidth)
            count += 1

            let distance = format.distanceToNext(from: stored)
            guard distance > 0 else { break }
            offset += distance
        }
        return count
    }
}

/// How the record of one import is laid out.
private enum ImportLayout: Int {
    case plain = 1
    case withAddend
    case withWideAddend

    /// The library and a flag take the bits below the name's offset.
    private static let bitsBeforeName = 9

    func nameOffset(at cursor: inout ByteCursor) throws(InputError) -> Int {
        if self == .withWideAddend {
            try cursor.skip(4)
            let offset = try cursor.integer(4)
            try cursor.skip(8)
            return offset
        }
        let offset = try cursor.integer(4) >> Self.bitsBeforeName
        if self == .withAddend { try cursor.skip(4) }
        return offset
    }
}
