import CheckedBytes
import MachOFormat
import Support

/// The imports of an image that was linked for systems before iOS 15: a small program that says what to bind where.
/// Pointers within such an image are stored as they are.
struct BindOpcodes: Fixups {
    /// The upper half of a byte. The lower half is an operand.
    private enum Opcode: UInt8 {
        case done, setLibrary, setLibraryFromNumber, setSpecialLibrary, setSymbol, setType, setAddend
        case setSegmentAndOffset, advance, bind, bindAndAdvance, bindAndAdvanceScaled, bindRepeatedly
    }

    private static let pointerSize: UInt64 = 8
    private static let stepsPerBind = 8

    private(set) var imports: [Bytes] = []
    private var importByName: [Bytes: Int] = [:]
    private var importByOffset: [Int: Int] = [:]

    private let segments: [MachOImage.Segment]
    private let space: AddressSpace
    private let work: Budget
    // The registers of the program.
    private var address: UInt64 = 0
    private var symbol: Int?

    init(tables: [Bytes], segments: [MachOImage.Segment], space: AddressSpace, work: Budget) throws(InputError) {
        self.segments = segments
        self.space = space
        self.work = work
        for table in tables {
            var cursor = ByteCursor(table, of: "its bind table")
            while !cursor.isAtEnd, work.spend(1) { try runOpcode(at: &cursor) }
        }
    }

    func word(stored: UInt64, atOffset offset: Int) -> Word {
        importByOffset[offset].map(Word.imported) ?? .number(stored)
    }

    private mutating func runOpcode(at cursor: inout ByteCursor) throws(InputError) {
        let byte = try cursor.take(1)[0]
        let operand = Int(byte & 0x0F)
        switch Opcode(rawValue: byte >> 4) {
        case .done, .setLibrary, .setSpecialLibrary, .setType:
            break
        case .setLibraryFromNumber, .setAddend:
            _ = try cursor.variableLengthNumber()
        case .setSymbol:
            symbol = index(ofImport: try cursor.cString())
        case .setSegmentAndOffset:
            guard operand < segments.count else { throw InputError("its bind table names a segment that it lacks") }
            address = segments[operand].addresses.start &+ (try cursor.variableLengthNumber())
        case .advance:
            address &+= try cursor.variableLengthNumber()
        case .bind:
            bind(skipping: 0)
        case .bindAndAdvance:
            bind(skipping: try cursor.variableLengthNumber())
        case .bindAndAdvanceScaled:
            bind(skipping: UInt64(operand) * Self.pointerSize)
        case .bindRepeatedly:
            let count = try cursor.variableLengthNumber()
            let gap = try cursor.variableLengthNumber()
            for _ in 0..<count {
                guard !work.isExceeded else { break }
                bind(skipping: gap)
            }
        case nil:
            throw InputError("its bind table has an opcode that is not known")
        }
    }

    private mutating func bind(skipping gap: UInt64) {
        work.spend(Self.stepsPerBind)
        if let offset = space.offset(of: address) { importByOffset[offset] = symbol }
        address &+= Self.pointerSize &+ gap
    }

    private mutating func index(ofImport name: Bytes) -> Int {
        work.spend(name.stepsToRead)
        if let known = importByName[name] { return known }
        importByName[name] = imports.count
        imports.append(name)
        work.spend(Budget.stepsPerEntry)
        return imports.count - 1
    }
}
