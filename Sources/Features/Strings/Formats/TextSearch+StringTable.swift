import CheckedBytes
import StringTables
import Support

extension TextSearch {
    /// A string of fewer bytes can hold no URL, and no host name worth finding.
    private static let minStringLength = 4

    /// Searches the strings of Hermes bytecode or of Unity's metadata, each within its own bounds.
    mutating func search(_ table: StringTable, in reader: ByteReader) throws(InputError) {
        let storage = try reader.bytes(at: table.storage.lowerBound, count: table.storage.count)
        for entry in table.entries where entry.length >= Self.minStringLength && !budget.isExceeded {
            let string = storage.slice(from: entry.offset, to: entry.offset + entry.length)
            if entry.isUTF16 {
                search(string, encoding: .utf16LittleEndian, syntax: .string)
            } else {
                search(string, syntax: .string)
            }
        }
    }
}
