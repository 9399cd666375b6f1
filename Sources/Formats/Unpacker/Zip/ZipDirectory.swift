import CheckedBytes
import Support

/// Where a zip's central directory lies, from the record at the file's end.
struct ZipDirectory {
    /// How many places that look like an end record are tried. A comment can hold any number of them.
    private static let candidateLimit = 16

    let range: Range<Int>
    let declaredCount: Int
    let isZip64: Bool
    /// What to add to the offsets that the zip states, because of bytes in front of it.
    let shift: Int

    /// Nil if the source has no end record.
    static func find(in source: Source) throws(InputError) -> ZipDirectory? {
        // Nearly every zip has no comment, so the short tail is nearly always enough.
        let shortTail = ZipFormat.EndRecord.size
        let longTail = ZipFormat.EndRecord.size + ZipFormat.EndRecord.maxCommentLength
        for length in [shortTail, longTail] {
            for candidate in try endRecordCandidates(inLast: length, of: source) {
                if let directory = try? ZipDirectory(source, endRecord: candidate) { return directory }
            }
        }
        return nil
    }

    /// Whether the directory may list this many members.
    func agrees(withCount count: Int) -> Bool {
        if count == declaredCount { return true }
        // Without Zip64, some writers let the count wrap or saturate.
        let largest = ZipFormat.EndRecord.maxCount
        guard !isZip64, count > largest else { return false }
        return declaredCount == count & largest || declaredCount == largest
    }

    /// The offsets of what may be the end record, the last first.
    private static func endRecordCandidates(inLast length: Int, of source: Source) throws(InputError) -> [Int] {
        let tailStart = max(0, source.size - length)
        let tail = try source.bytes(at: tailStart, count: length)
        let marks = tail.indices.filter { offset in tail.matches(ZipFormat.EndRecord.signature, at: offset) }
        let wholeRecords = marks.suffix(candidateLimit).filter { mark in mark + ZipFormat.EndRecord.size <= tail.count }
        return wholeRecords.reversed().map { mark in tailStart + mark }
    }

    /// Nil if the record leads to no directory.
    private init?(_ source: Source, endRecord: Int) throws(InputError) {
        guard let summary = try DirectorySummary.read(endRecord: endRecord, of: source),
            let start = try Self.start(of: summary, in: source)
        else { return nil }
        range = start..<summary.end
        declaredCount = summary.count
        isZip64 = summary.isZip64

        let difference = start - summary.statedOffset
        // Xcode has written zips over 4 GiB whose offsets wrap.
        let mayHaveWrapped = !isZip64 && difference >= 0
        shift = mayHaveWrapped ? difference % ZipFormat.offsetWrap : difference
        // If the file starts with another zip's header, this end record belongs to a zip nested in a truncated one.
        if shift > 0, try source.matches(ZipFormat.LocalHeader.signature, at: 0) { return nil }
    }

    /// The size is trusted before the offset, which is wrong when something was put in front of the zip.
    private static func start(of summary: DirectorySummary, in source: Source) throws(InputError) -> Int? {
        let signature = ZipFormat.DirectoryRecord.signature
        let startBySize = summary.end - summary.size
        let isEmpty = summary.count == 0 && summary.size == 0
        if isEmpty { return startBySize }
        if try source.matches(signature, at: startBySize) { return startBySize }

        guard summary.statedOffset < summary.end, try source.matches(signature, at: summary.statedOffset) else {
            return nil
        }
        return summary.statedOffset
    }
}

/// What an end record, or the Zip64 end record in front of it, claims about the directory.
private struct DirectorySummary {
    private static let subject: StaticString = "the zip's end record"

    let isZip64: Bool
    /// Where the record itself starts, and so where the directory ends.
    let end: Int
    let count: Int
    let size: Int
    let statedOffset: Int

    /// Nil if a Zip64 locator leads to no record.
    static func read(endRecord: Int, of source: Source) throws(InputError) -> DirectorySummary? {
        let locator = endRecord - ZipFormat.Zip64Locator.size
        guard try source.matches(ZipFormat.Zip64Locator.signature, at: locator) else {
            return try DirectorySummary(endRecord: endRecord, of: source)
        }
        let record = try zip64Record(locator: locator, of: source)
        guard record < endRecord, try source.matches(ZipFormat.Zip64EndRecord.signature, at: record) else { return nil }
        return try DirectorySummary(zip64Record: record, of: source)
    }

    /// The usual place is tried before the locator's pointer, which is wrong when something is in front of the zip.
    private static func zip64Record(locator: Int, of source: Source) throws(InputError) -> Int {
        let usualPlace = locator - ZipFormat.Zip64EndRecord.size
        if try source.matches(ZipFormat.Zip64EndRecord.signature, at: usualPlace) { return usualPlace }

        let bytes = try source.bytes(at: locator, count: ZipFormat.Zip64Locator.size)
        var pointer = ByteCursor(bytes, at: ZipFormat.Zip64Locator.pointerOffset, of: subject)
        return try pointer.integer(8)
    }

    private init(endRecord: Int, of source: Source) throws(InputError) {
        let record = try source.bytes(at: endRecord, count: ZipFormat.EndRecord.size)
        var fields = ByteCursor(record, at: ZipFormat.EndRecord.summaryOffset, of: Self.subject)
        isZip64 = false
        end = endRecord
        count = try fields.integer(2)
        size = try fields.integer(4)
        statedOffset = try fields.integer(4)
    }

    private init(zip64Record: Int, of source: Source) throws(InputError) {
        let record = try source.bytes(at: zip64Record, count: ZipFormat.Zip64EndRecord.size)
        var fields = ByteCursor(record, at: ZipFormat.Zip64EndRecord.summaryOffset, of: Self.subject)
        isZip64 = true
        end = zip64Record
        count = try fields.integer(8)
        size = try fields.integer(8)
        statedOffset = try fields.integer(8)
    }
}

extension Source {
    /// Whether the signature appears at the offset, which may be out of bounds.
    func matches(_ signature: StaticString, at offset: Int) throws(InputError) -> Bool {
        try bytes(at: offset, count: signature.utf8CodeUnitCount).equals(signature)
    }
}
