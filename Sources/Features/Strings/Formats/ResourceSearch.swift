import CheckedBytes
import Plist
import StringTables
import Support
import Symbols

/// Searches a file that is not code: text in any Unicode form, a plist, a nib, bytecode, or data of no known format.
enum ResourceSearch {
    /// How much of a nib is searched for a web view.
    private static let nibReach = 4 * Int.mebibyte
    /// The number of leading bytes from which a file's syntax is detected.
    private static let headSize = 512
    /// Starts React Native's indexed bundle, which holds scripts with a NUL after each.
    private static let indexedBundleMagic: UInt32 = 0xFB0B_D1E5

    static func evidence(
        in reader: ByteReader, named kind: FileKind, with textSearch: TextSearch
    ) throws(InputError) -> FileEvidence {
        var evidence = FileEvidence()
        if textSearch.file.hasSuffix(".nib"), try reader.bytes(at: 0, count: nibReach).contains("WebView") {
            evidence.indicators = [
                IndicatorUse(indicator: .webView, symbol: "a web view in a nib", file: textSearch.file)
            ]
        }
        var textSearch = textSearch
        try search(reader, named: kind, with: &textSearch)
        evidence.references = try textSearch.allReferences()
        return evidence
    }

    private static func search(_ reader: ByteReader, named kind: FileKind, with textSearch: inout TextSearch)
        throws(InputError)
    {
        let head = try reader.bytes(at: 0, count: headSize)
        let isPlist =
            head.starts(with: "bplist") || textSearch.file.lowercased().hasSuffix(".plist") || head.contains("<plist ")
        if isPlist, reader.size <= PlistLimits.bytes {
            let wasSearched = textSearch.search(plist: try reader.bytes(at: 0, count: reader.size))
            if wasSearched { return }
        }

        let byteOrderMark = TextEncoding.marked(in: head)
        let encoding = byteOrderMark?.encoding ?? .utf8
        var start = byteOrderMark?.length ?? 0
        if let table = try StringTable.find(in: reader) {
            try textSearch.search(table, in: reader)
            start = table.storage.upperBound
        }

        let syntax = syntax(ofFileStartingWith: head, named: kind)
        try reader.forEachWindow(in: start..<reader.size) { window in
            if encoding == .utf8 {
                textSearch.search(window.bytes, syntax: syntax, owned: window.owned)
            } else {
                textSearch.search(window.bytes, encoding: encoding, syntax: syntax)
            }
        }
    }

    private static func syntax(ofFileStartingWith head: Bytes, named kind: FileKind) -> Syntax {
        if TextEncoding.marked(in: head) != nil {
            return Syntax(ofTextStartingWith: Bytes(TextEncoding.normalized(head)), named: kind)
        }
        if head.littleEndian(UInt32.self, at: 0) == indexedBundleMagic {
            return .script
        }
        // A script may hold control characters in its strings, but no NUL.
        let isBinary = kind == .unknown ? head.looksBinary : head.firstIndex(of: 0) != nil
        return isBinary ? .binary : Syntax(ofTextStartingWith: head, named: kind)
    }
}
