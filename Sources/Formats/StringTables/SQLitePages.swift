import CheckedBytes
import Support

/// Finds the values in the rows of an SQLite database. A row stores them end to end, and only its header has their sizes.
package struct SQLitePages {
    private static let magic: StaticString = "SQLite format 3\0"
    private static let fileHeaderSize = 100
    private static let pageSizeOffset = 16
    private static let pageSizes = 512...65_536
    /// The types of page whose cells hold rows: the leaves of tables, and those of indexes and tables without a rowid.
    private static let tableLeaf: UInt8 = 13
    private static let indexLeaf: UInt8 = 10
    private static let cellCountOffset = 3
    private static let pageHeaderSize = 8
    /// The sizes of NULL, the numbers and the constants, by serial type. Later types are blobs and texts.
    private static let fixedSizes = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0]

    private let pageSize: Int

    /// Nil unless the file starts as a database does.
    package init?(head: Bytes) {
        guard head.starts(with: Self.magic), let stated = head.bigEndian(UInt16.self, at: Self.pageSizeOffset) else {
            return nil
        }
        pageSize = stated == 1 ? Self.pageSizes.upperBound : Int(stated)
        guard Self.pageSizes.contains(pageSize) else { return nil }
    }

    /// Visits each text and blob that lies wholly in its row's own page, with its offset in the file.
    package func forEachValue(in reader: ByteReader, _ body: (Bytes, _ offset: Int) -> Void) throws(InputError) {
        for start in stride(from: 0, to: reader.size, by: pageSize) {
            let page = try reader.bytes(at: start, count: pageSize)
            for range in Self.values(in: page, headerAt: start == 0 ? Self.fileHeaderSize : 0) {
                body(page.slice(range), start + range.lowerBound)
            }
        }
    }

    private static func values(in page: Bytes, headerAt header: Int) -> [Range<Int>] {
        let type = page.byte(at: header)
        guard type == tableLeaf || type == indexLeaf,
            let cellCount = page.bigEndian(UInt16.self, at: header + cellCountOffset)
        else { return [] }
        let cells = (0..<min(Int(cellCount), page.count / 2)).compactMap { index in
            page.bigEndian(UInt16.self, at: header + pageHeaderSize + 2 * index).map(Int.init)
        }
        var values: [Range<Int>] = []
        var end = 0
        // Cells that overlap must not multiply the work.
        for var offset in cells.sorted() where offset >= end {
            _ = varint(in: page, at: &offset)  // The size of the row.
            if type == tableLeaf { _ = varint(in: page, at: &offset) }  // The rowid.
            let rowStart = offset
            let headerEnd = min(rowStart + varint(in: page, at: &offset), page.count)
            end = headerEnd
            while offset < headerEnd {
                let serialType = varint(in: page, at: &offset)
                let isFixed = serialType < fixedSizes.count
                let size = isFixed ? fixedSizes[serialType] : (serialType - fixedSizes.count) / 2
                guard end + size <= page.count else { break }
                if !isFixed { values.append(end..<end + size) }
                end += size
            }
        }
        return values
    }

    /// Seven bits a byte, the highest first. The result is capped, since no size within a page is larger.
    private static func varint(in page: Bytes, at offset: inout Int) -> Int {
        var value = 0
        for _ in 0..<9 {
            let byte = page.byte(at: offset)
            offset += 1
            value = min(value << 7 | Int(byte & 0x7F), Int(Int32.max))
            if byte < 0x80 { break }
        }
        return value
    }
}
