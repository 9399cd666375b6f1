import CheckedBytes
import MachOFormat
import Support

/// One slice of a dSYM. It tells the function and the source line of an address.
///
/// A dSYM can have hundreds of megabytes and lie in a zip, so no section is read whole. Each step reads only the parts
/// that the addresses need, in file order.
package struct DebugImage {
    /// A line of a source file, whose path is that of the machine which built it.
    package struct Line: Hashable, Sendable {
        package let path: String
        package let number: Int
    }

    /// No part that is held whole, such as one compile unit, may be larger.
    static let maxPartSize = 64 * Int.mebibyte

    let image: MachOImage
    let reader: ByteReader
    /// A step is one byte that is parsed.
    let work = Budget(Limit(2 * .gibibyte, "reading it is over the limit of 2 GiB"))

    package init(_ image: MachOImage, in reader: ByteReader) {
        self.image = image
        self.reader = reader
    }

    /// For each address that has any, its lines: that of the innermost inlined function first, and then each call that
    /// it was inlined at. Code that the compiler made up has line 0, which is left out.
    package func lines(at addresses: [UInt64]) throws(InputError) -> [UInt64: [Line]] {
        var units = try compileUnits(holding: addresses)
        try readInlinedCalls(of: &units)
        for index in units.indices.sorted(by: { index in units[index].lineProgram ?? 0 }) {
            guard let offset = units[index].lineProgram else { continue }
            units[index].lineTable = try LineTable(unit(of: "__debug_line", at: offset), for: units[index].addresses)
        }
        let texts = try resolve(units.flatMap(\.texts))

        var found: [UInt64: [Line]] = [:]
        for unit in units {
            for address in unit.addresses {
                found[address] = unit.places(of: address).compactMap { place in
                    unit.path(ofFile: place.file, texts: texts).map { path in Line(path: path, number: place.line) }
                }
            }
        }
        return found
    }

    /// Up to `count` bytes of a section.
    func bytes(of section: String, at offset: Int, count: Int) throws(InputError) -> Bytes {
        guard let range = image.section(named: section)?.range, offset < range.count else {
            throw InputError("its \(section) is missing or cut short")
        }
        let count = min(count, range.count - offset)
        guard count <= Self.maxPartSize else {
            throw InputError("a part of its \(section) is over the limit of 64 MiB")
        }
        try work.charge(count)
        return try reader.bytes(at: range.lowerBound + offset, count: count)
    }

    /// A part of a section that starts with its own length, including that.
    func unit(of section: String, at offset: Int) throws(InputError) -> Bytes {
        var head = ByteCursor(try bytes(of: section, at: offset, count: 4), of: "a unit")
        return try bytes(of: section, at: offset, count: 4 + head.integer(4))
    }

    /// The units whose code holds the addresses, by the index in `__debug_aranges`. They are in file order.
    private func compileUnits(holding addresses: [UInt64]) throws(InputError) -> [CompileUnit] {
        let section = "__debug_aranges"
        guard let size = image.section(named: section)?.range.count else {
            throw InputError("it has no line information")
        }
        let sorted = addresses.uniqued().sorted()
        var unitByAddress: [UInt64: Int] = [:]
        var offset = 0
        while offset < size, unitByAddress.count < sorted.count {
            let set = try unit(of: section, at: offset)
            offset += set.count
            var cursor = ByteCursor(set, at: 6, of: "its index of addresses")
            let unit = try cursor.integer(4)
            // The ranges are aligned to their own size.
            cursor.offset = 16
            while !cursor.isAtEnd {
                let (start, length) = (try cursor.unsigned(8), try cursor.unsigned(8))
                let first = sorted.partitionPoint { address in address >= start }
                for address in sorted[first...].prefix(while: { address in address - start < length }) {
                    try work.charge(1)
                    unitByAddress[address] = unitByAddress[address] ?? unit
                }
            }
        }
        let groups = unitByAddress.keys.sorted().grouped { address in unitByAddress[address] ?? 0 }
        return groups.sorted(by: \.key).map { group in CompileUnit(offset: group.key, addresses: group.members) }
    }

    private func resolve(_ texts: [Text]) throws(InputError) -> [Text: String] {
        var offsets: [Text: (section: String, offset: Int)] = [:]
        var resolved: [Text: String] = [:]
        for text in texts.uniqued().sorted(by: \.offset) {
            switch text {
            case .inline(let string):
                resolved[text] = string
            case .stored(let section, let offset):
                offsets[text] = (section, offset)
            case .indexed(let slot):
                var cursor = ByteCursor(try bytes(of: "__debug_str_offs", at: slot, count: 4), of: "a string's index")
                offsets[text] = ("__debug_str", try cursor.integer(4))
            }
        }
        for (text, place) in offsets.sorted(by: { left, right in left.value < right.value }) {
            let stored = try bytes(of: place.section, at: place.offset, count: Text.maxLength)
            var cursor = ByteCursor(stored, of: "a path")
            resolved[text] = try cursor.cString().text
        }
        return resolved
    }
}
