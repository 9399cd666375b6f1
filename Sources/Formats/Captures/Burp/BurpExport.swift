import CheckedBytes
import Support

/// Reads the XML that Burp Suite writes for "Save items". One item is in memory at a time.
struct BurpExport {
    private var scanner: BurpScanner
    private var log = RequestLog()

    /// Nil if the text is not a Burp export. After a parse error, the items before it are still returned.
    static func read(_ text: Bytes) throws(InputError) -> RequestLog? {
        guard text.trimmed.starts(with: "<") else { return nil }
        var export = BurpExport(scanner: BurpScanner(text))
        let root = try export.scanner.readRoot()
        guard root.name == "items", root.form != .end else { return nil }
        do {
            try export.readItems(of: root)
        } catch {
            export.log.errors.append(error)
        }
        return export.log
    }

    private mutating func readItems(of root: BurpScanner.Tag) throws(InputError) {
        var number = 0
        while let tag = try scanner.readChild(of: root) {
            number += 1
            add(try readItem(tag), number: number, line: tag.line)
        }
        try scanner.readEndOfFile()
    }

    private mutating func readItem(_ itemTag: BurpScanner.Tag) throws(InputError) -> BurpItem {
        var item = BurpItem()
        while let tag = try scanner.readChild(of: itemTag) {
            let content = try scanner.readText(of: tag)
            guard let field = BurpItem.Field(rawValue: tag.name) else { continue }
            item.set(field, to: content, isBase64: tag.isBase64)
        }
        return item
    }

    private mutating func add(_ item: BurpItem, number: Int, line: Int) {
        guard let entry = item.archiveEntry else {
            log.errors.append(InputError("entry \(number) has no URL", line: line))
            return
        }
        log.add(entry, number: number, line: line)
        if item.hasDamagedRequest {
            log.errors.append(InputError("entry \(number) has a request that cannot be read as HTTP", line: line))
        } else if item.lacksRequest {
            log.warnings.append(InputError("entry \(number) counts without its request, which is empty", line: line))
        }
    }
}
