import CheckedBytes
import Support

/// The rows of one line program for some addresses, with the program's files.
struct LineTable {
    struct Row {
        let place: Place
        /// The nearest place before it that has a line, for code that has line 0 and was not inlined.
        let lastLine: Place?
    }

    struct File {
        let name: Text
        let directory: Int
    }

    /// The registers of DWARF's state machine.
    private struct State {
        var address: UInt64 = 0
        var file = 1
        var line = 1
    }

    /// A `DW_LNS_` number.
    private enum Opcode: Int {
        case extended = 0
        case copy, advanceAddress, advanceLine, setFile
        case addConstantToAddress = 8
        case advanceAddressByFixedAmount
    }

    /// A `DW_LNE_` number.
    private enum ExtendedOpcode: UInt8 {
        case endSequence = 1
        case setAddress
    }

    /// A `DW_LNCT_` number.
    private enum Content: UInt64 {
        case path = 1
        case directory
    }

    private static let maxFiles = 100_000

    /// By their numbers, which start at 0 in DWARF 5 and at 1 before.
    private(set) var directories: [Int: Text] = [:]
    private(set) var files: [Int: File] = [:]
    private(set) var rows: [UInt64: Row] = [:]

    private let addresses: [UInt64]
    private var cursor: ByteCursor
    private let instructionSize: UInt64
    private let lineBase: Int
    private let lineRange: Int
    /// For each standard opcode, how many operands it has. The special opcodes follow those.
    private let operandCounts: [UInt8]
    private var state = State()
    private var previous: (address: UInt64, row: Row)?

    /// `addresses` are in rising order.
    init(_ program: Bytes, for addresses: [UInt64]) throws(InputError) {
        self.addresses = addresses
        cursor = ByteCursor(program, at: 4, of: "a line table")
        let version = try cursor.integer(2)
        try cursor.skip(version >= 5 ? 2 : 0)  // The sizes of an address and of a segment selector.
        let codeStart = try cursor.integer(4) + cursor.offset
        instructionSize = try cursor.unsigned(1)
        try cursor.skip(version >= 4 ? 2 : 1)  // The operations in an instruction, and the default of `is_stmt`.
        lineBase = Int(Int8(truncatingIfNeeded: try cursor.unsigned(1)))
        lineRange = try cursor.integer(1)
        operandCounts = Array(try cursor.take(cursor.integer(1) - 1))
        guard (2...5).contains(version), lineRange > 0 else { throw InputError("a line table is damaged") }

        if version >= 5 {
            directories = try readTable().mapValues(\.name)
            files = try readTable()
        } else {
            try readOldTables()
        }
        cursor.offset = codeStart
        while !cursor.isAtEnd { try step() }
        // Let go of the program's memory.
        cursor = ByteCursor(.empty, of: "a line table")
    }

    private mutating func readOldTables() throws(InputError) {
        while case let name = try cursor.cString(), !name.isEmpty, directories.count < Self.maxFiles {
            directories[directories.count + 1] = FormValue.string(name).text(indexBase: nil)
        }
        while case let name = try cursor.cString(), !name.isEmpty, files.count < Self.maxFiles {
            let file = File(name: .inline(name.slice(to: Text.maxLength).text), directory: try cursor.count())
            files[files.count + 1] = file
            // Its date and its size.
            for _ in 1...2 { _ = try cursor.variableLengthNumber() }
        }
    }

    /// A table of DWARF 5, which starts by describing its own columns.
    private mutating func readTable() throws(InputError) -> [Int: File] {
        var columns: [(Content?, Form)] = []
        for _ in 0..<(try cursor.integer(1)) {
            columns.append((Content(rawValue: try cursor.variableLengthNumber()), try Form(reading: &cursor)))
        }
        var table: [Int: File] = [:]
        for number in 0..<min(try cursor.count(), Self.maxFiles) {
            var (name, directory): (Text?, Int?)
            for (content, form) in columns {
                let value = try form.read(from: &cursor, version: 5)
                if content == .path { name = value.text(indexBase: nil) }
                if content == .directory { directory = value.integer }
            }
            guard let name else { throw InputError("a line table is damaged") }
            table[number] = File(name: name, directory: directory ?? 0)
        }
        return table
    }

    private mutating func step() throws(InputError) {
        let opcode = try cursor.integer(1)
        let firstSpecial = operandCounts.count + 1
        guard opcode < firstSpecial else {
            advance(by: UInt64((opcode - firstSpecial) / lineRange))
            state.line &+= lineBase + (opcode - firstSpecial) % lineRange
            return addRow()
        }
        switch Opcode(rawValue: opcode) {
        case .extended: try stepExtended(cursor.take(cursor.count()))
        case .copy: addRow()
        case .advanceAddress: advance(by: try cursor.variableLengthNumber())
        case .advanceLine: state.line &+= Int(try cursor.signedNumber())
        case .setFile: state.file = try cursor.count()
        case .addConstantToAddress: advance(by: UInt64((Int(UInt8.max) - firstSpecial) / lineRange))
        case .advanceAddressByFixedAmount: state.address &+= try cursor.unsigned(2)
        case nil: for _ in 0..<operandCounts[opcode - 1] { _ = try cursor.variableLengthNumber() }
        }
    }

    private mutating func stepExtended(_ instruction: Bytes) {
        switch ExtendedOpcode(rawValue: instruction.byte(at: 0)) {
        case .setAddress:
            state.address = instruction.littleEndian(UInt64.self, at: 1) ?? 0
        case .endSequence:
            addRow()
            state = State()
            previous = nil
        case nil:
            break
        }
    }

    private mutating func advance(by instructions: UInt64) {
        state.address &+= instructions &* instructionSize
    }

    /// A row holds until the address of the next.
    private mutating func addRow() {
        if let (start, row) = previous, start < state.address {
            var index = addresses.partitionPoint { address in address >= start }
            // Real rows do not overlap, so one that does cannot make this loop long again and again.
            while index < addresses.count, addresses[index] < state.address, rows[addresses[index]] == nil {
                rows[addresses[index]] = row
                index += 1
            }
        }
        let place = Place(file: state.file, line: (0...Int(Int32.max)).contains(state.line) ? state.line : 0)
        previous = (state.address, Row(place: place, lastLine: place.line > 0 ? place : previous?.row.lastLine))
    }
}
