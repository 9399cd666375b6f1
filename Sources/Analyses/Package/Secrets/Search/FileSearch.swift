import CheckedBytes
import MachOFormat
import RuleEngine
import StringTables
import Support

/// Searches one file for secrets: the parts that may hold any, a window at a time, in each encoding that the file uses.
struct FileSearch {
    private static let windowSize = 4 * Int.mebibyte
    /// The bytes of context before each window. The context after it is the size of the largest key.
    private static let lookBehind = 256
    /// No shorter string holds a key or a token.
    private static let minSecretLength = 16
    /// A binary plist and a .NET assembly store some strings, or all, in UTF-16.
    private static let startsOfWideFormats: [StaticString] = ["bplist", "MZ"]

    private let content: ByteReader
    private let budget: Budget
    private var secrets = FileSecrets()
    /// Whether the file may hold strings end to end, as any but a text may.
    private var isPacked = true
    /// Where secrets were found with their exact bounds. A search of the raw bytes could give them other ones.
    private var settledOffsets: Set<Int> = []

    static func secrets(in file: OpenFile, budget: Budget) throws(InputError) -> FileSecrets {
        var search = FileSearch(content: file.bytes, budget: budget)
        if let machO = file.machO {
            try search.search(machO)
        } else {
            try search.searchResource()
        }
        return search.secrets
    }

    private init(content: ByteReader, budget: Budget) {
        self.content = content
        self.budget = budget
    }

    /// Searches everything except instructions and symbol names, in file order.
    private mutating func search(_ machO: MachOFile) throws(InputError) {
        var parts: [(range: Range<Int>, isWideText: Bool)] = []
        for image in machO.images {
            for table in image.symbolTables { parts.append((table, false)) }
            for section in image.sections where section.holdsCode || section.name == "__ustring" {
                parts.append((section.range, !section.holdsCode))
            }
        }
        var start = 0
        for part in parts.sorted(by: \.range.lowerBound) where !part.range.isEmpty && part.range.upperBound > start {
            let partStart = max(start, part.range.lowerBound)
            try search(start..<partStart, mayBeWide: false)
            if part.isWideText { try search(partStart..<part.range.upperBound, mayBeWide: true) }
            start = part.range.upperBound
        }
        try search(start..<max(start, content.size), mayBeWide: false)
    }

    private mutating func searchResource() throws(InputError) {
        let head = try content.bytes(at: 0, count: OpenFile.headSize)
        if let database = SQLitePages(head: head) { try search(database) }
        guard let table = try StringTable.find(in: content) else {
            isPacked = head.contains { byte in byte < UInt8(ascii: " ") && !byte.isSpace } && !Self.mayBeWide(head)
            try search(0..<content.size, mayBeWide: Self.mayBeWide(head))
            return
        }
        // These strings lie end to end, so only the table tells where a token stops.
        isPacked = false
        let storage = try content.bytes(in: table.storage)
        for entry in table.entries where entry.length >= Self.minSecretLength {
            let string = storage.slice(from: entry.offset, to: entry.offset + entry.length)
            let fileOffset = table.storage.lowerBound + entry.offset
            search(string, owned: string.indices, at: fileOffset, mayBeWide: entry.isUTF16)
        }
        try search(table.storage.upperBound..<content.size, mayBeWide: false)
    }

    /// Deleted rows, and values too long for one page, are left to the search of the raw bytes.
    private mutating func search(_ database: SQLitePages) throws(InputError) {
        try database.forEachValue(in: content) { value, offset in
            guard value.count >= Self.minSecretLength else { return }
            for hit in SecretSearch.secrets(in: value, startingIn: value.indices, isPacked: false, budget: budget) {
                keep(hit.secret, at: offset + hit.offset)
                settledOffsets.insert(offset + hit.offset)
            }
        }
    }

    private static func mayBeWide(_ head: Bytes) -> Bool {
        let startsAsWideText = head.byte(at: 0).isPrintable && head.byte(at: 1) == 0 && head.byte(at: 3) == 0
        let isMarkedWide = TextEncoding.marked(in: head).map { mark in mark.encoding != .utf8 } ?? false
        return startsAsWideText || isMarkedWide || startsOfWideFormats.contains { start in head.starts(with: start) }
    }

    private mutating func search(_ range: Range<Int>, mayBeWide: Bool) throws(InputError) {
        for ownedStart in stride(from: range.lowerBound, to: range.upperBound, by: Self.windowSize) {
            guard !budget.isExceeded else { return }
            let start = max(range.lowerBound, ownedStart - Self.lookBehind)
            let end = min(range.upperBound, ownedStart + Self.windowSize + KeyOutline.largest)
            let lead = ownedStart - start
            let window = try content.bytes(in: start..<end)
            search(window, owned: lead..<lead + Self.windowSize, at: start, mayBeWide: mayBeWide)
        }
    }

    private mutating func search(_ text: Bytes, owned: Range<Int>, at fileOffset: Int, mayBeWide: Bool) {
        for hit in SecretSearch.secrets(in: text, startingIn: owned, isPacked: isPacked, budget: budget) {
            keep(hit.secret, at: fileOffset + hit.offset)
        }
        guard mayBeWide else { return }
        // ASCII in UTF-16 is every second byte, whatever the byte order and the alignment.
        for phase in 0...1 {
            let narrow = MutableBytes(count: (text.count + 1 - phase) / 2)
            for index in 0..<narrow.count { narrow[index] = text.byte(at: 2 * index + phase) }
            let narrowOwned = owned.lowerBound / 2..<owned.upperBound / 2 + 1
            for hit in SecretSearch.secrets(in: narrow.bytes, startingIn: narrowOwned, isPacked: false, budget: budget)
            {
                keep(hit.secret, at: fileOffset + 2 * hit.offset + phase)
            }
        }
    }

    private mutating func keep(_ secret: Secret, at offset: Int) {
        guard !settledOffsets.contains(offset) else { return }
        secrets.offsets[secret] = min(offset, secrets.offsets[secret] ?? offset)
    }
}
