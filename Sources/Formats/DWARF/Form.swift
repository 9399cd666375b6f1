import CheckedBytes
import Support

/// A string that is not read until it is known to be needed.
enum Text: Hashable {
    case inline(String)
    case stored(section: String, offset: Int)
    /// The offset, in `__debug_str_offsets`, of its offset in `__debug_str`.
    case indexed(slot: Int)

    static let maxLength = 4096

    var offset: Int {
        switch self {
        case .inline: 0
        case .stored(_, let offset), .indexed(let offset): offset
        }
    }
}

/// The value of an attribute, as far as it matters here.
enum FormValue {
    case number(UInt64)
    case address(UInt64)
    case addressIndex(UInt64)
    case string(Bytes)
    case stringOffset(Int)
    case lineStringOffset(Int)
    case stringIndex(Int)
    case other

    /// Nil for a number that could be no offset, line or file.
    var integer: Int? {
        guard case .number(let number) = self, number <= UInt32.max else { return nil }
        return Int(number)
    }

    /// `indexBase` is the unit's `DW_AT_str_offsets_base`.
    func text(indexBase: Int?) -> Text? {
        switch self {
        case .string(let bytes): .inline(bytes.slice(to: Text.maxLength).text)
        case .stringOffset(let offset): .stored(section: "__debug_str", offset: offset)
        case .lineStringOffset(let offset): .stored(section: "__debug_line_str", offset: offset)
        case .stringIndex(let index): indexBase.map { base in .indexed(slot: base + 4 * index) }
        case .number, .address, .addressIndex, .other: nil
        }
    }
}

/// How a value is encoded: a `DW_FORM_` number. Apple's tools write only 32-bit DWARF.
enum Form: UInt64 {
    case addr = 0x01
    case block2 = 0x03
    case block4, data2, data4, data8, string, block, block1, data1, flag, sdata, strp, udata
    case refAddr, ref1, ref2, ref4, ref8, refUdata, indirect, secOffset, exprloc, flagPresent, strx, addrx
    case refSup4, strpSup, data16, lineStrp, refSig8, implicitConst, loclistx, rnglistx, refSup8
    case strx1, strx2, strx3, strx4, addrx1, addrx2, addrx3, addrx4

    init(reading cursor: inout ByteCursor) throws(InputError) {
        guard let form = Form(rawValue: try cursor.variableLengthNumber()), form != .indirect else {
            throw InputError("it has a kind of DWARF value that is not known")
        }
        self = form
    }

    func read(from cursor: inout ByteCursor, version: Int) throws(InputError) -> FormValue {
        switch self {
        case .addr: return .address(try cursor.unsigned(8))
        case .addrx: return .addressIndex(try cursor.variableLengthNumber())
        case .addrx1, .addrx2, .addrx3, .addrx4: return .addressIndex(try cursor.unsigned(width(after: .addrx1)))
        case .data1, .flag: return .number(try cursor.unsigned(1))
        case .data2: return .number(try cursor.unsigned(2))
        case .data4, .secOffset: return .number(try cursor.unsigned(4))
        case .data8: return .number(try cursor.unsigned(8))
        case .udata: return .number(try cursor.variableLengthNumber())
        case .sdata: return .number(UInt64(bitPattern: try cursor.signedNumber()))
        case .string: return .string(try cursor.cString())
        case .strp: return .stringOffset(try cursor.integer(4))
        case .lineStrp: return .lineStringOffset(try cursor.integer(4))
        case .strx: return .stringIndex(try cursor.count())
        case .strx1, .strx2, .strx3, .strx4: return .stringIndex(try cursor.integer(width(after: .strx1)))
        case .refUdata, .loclistx, .rnglistx: _ = try cursor.variableLengthNumber()
        case .block, .exprloc: try cursor.skip(cursor.count())
        case .block1: try cursor.skip(cursor.integer(1))
        case .block2: try cursor.skip(cursor.integer(2))
        case .block4: try cursor.skip(cursor.integer(4))
        case .ref1: try cursor.skip(1)
        case .ref2: try cursor.skip(2)
        case .ref4, .refSup4, .strpSup: try cursor.skip(4)
        case .ref8, .refSig8, .refSup8: try cursor.skip(8)
        case .refAddr: try cursor.skip(version == 2 ? 8 : 4)
        case .data16: try cursor.skip(16)
        case .flagPresent, .implicitConst, .indirect: break
        }
        return .other
    }

    /// For a family of forms whose first takes one byte, the next two, and so on.
    private func width(after first: Form) -> Int { Int(rawValue - first.rawValue) + 1 }
}

extension ByteCursor {
    /// Signed LEB128.
    mutating func signedNumber() throws(InputError) -> Int64 {
        let start = offset
        let value = try variableLengthNumber()
        let unusedBits = max(0, UInt64.bitWidth - 7 * (offset - start))
        return Int64(bitPattern: value << unusedBits) >> unusedBits
    }

    /// Unsigned LEB128, for a length or an index.
    mutating func count() throws(InputError) -> Int {
        Int(min(try variableLengthNumber(), UInt64(UInt32.max)))
    }
}
