import CheckedBytes
import Support

/// Reads the debugging information entries of one compile unit, in order.
struct EntryReader {
    /// The attributes of one entry that matter here.
    struct Entry {
        let tag: UInt64
        /// The unit's own entry has depth 0.
        let depth: Int
        var values: [Attribute: FormValue] = [:]
    }

    /// A `DW_AT_` number.
    enum Attribute: UInt64 {
        case lineProgram = 0x10
        case lowPC = 0x11
        case highPC = 0x12
        case directory = 0x1B
        case ranges = 0x55
        case callFile = 0x58
        case callLine = 0x59
        case stringIndexBase = 0x72
        case addressBase = 0x73
    }

    /// The layout that some entries share.
    struct Abbreviation {
        let tag: UInt64
        let hasChildren: Bool
        var fields: [(attribute: Attribute?, form: Form, constant: FormValue?)] = []
    }

    let version: Int
    /// In `__debug_abbrev`.
    let abbreviationsOffset: Int
    private var cursor: ByteCursor
    private var depth = 0

    /// `unit` may be only the start of the unit, for a caller that wants only the first entry.
    init(_ unit: Bytes) throws(InputError) {
        cursor = ByteCursor(unit, at: 4, of: "a compile unit")
        version = try cursor.integer(2)
        guard (2...5).contains(version) else { throw InputError("it has DWARF \(version), and only 2 to 5 are read") }
        // The kind of unit and the size of an address come before this offset in DWARF 5, and the size after it before.
        try cursor.skip(version == 5 ? 2 : 0)
        abbreviationsOffset = try cursor.integer(4)
        try cursor.skip(version == 5 ? 0 : 1)
    }

    /// A table of abbreviations, by their codes.
    static func abbreviations(in table: Bytes) throws(InputError) -> [UInt64: Abbreviation] {
        var cursor = ByteCursor(table, of: "its table of abbreviations")
        var found: [UInt64: Abbreviation] = [:]
        while case let code = try cursor.variableLengthNumber(), code != 0 {
            var abbreviation = Abbreviation(
                tag: try cursor.variableLengthNumber(), hasChildren: try cursor.integer(1) != 0)
            while case let attribute = try cursor.variableLengthNumber(), attribute != 0 {
                let form = try Form(reading: &cursor)
                let constant = form == .implicitConst ? try Form.sdata.read(from: &cursor, version: 5) : nil
                abbreviation.fields.append((Attribute(rawValue: attribute), form, constant))
            }
            try cursor.skip(1)
            found[code] = abbreviation
        }
        return found
    }

    /// Nil at the end of the unit.
    mutating func next(using abbreviations: [UInt64: Abbreviation], work: Budget) throws(InputError) -> Entry? {
        while !cursor.isAtEnd {
            let code = try cursor.variableLengthNumber()
            guard code != 0 else {
                depth -= 1
                continue
            }
            guard let abbreviation = abbreviations[code] else { throw InputError("a compile unit is damaged") }
            try work.charge(abbreviation.fields.count)
            var entry = Entry(tag: abbreviation.tag, depth: depth)
            for field in abbreviation.fields {
                let value = try field.form.read(from: &cursor, version: version)
                if let attribute = field.attribute { entry.values[attribute] = field.constant ?? value }
            }
            if abbreviation.hasChildren { depth += 1 }
            return entry
        }
        return nil
    }
}
