import CheckedBytes
import Plist
import Redaction
import Support

/// Copies an app's plist values into a report, with limits, since a few bytes of plist can expand to a great many
/// values.
struct BoundedCopier {
    private static let maxTextLength = 1000
    /// The limit applies to each list separately, including its nested values, so that one long list cannot crowd out
    /// another.
    private static let maxValues = 2000
    private static let maxNestingDepth = 16
    private static let minKeyLineLength = 64

    private(set) var hasCut = false
    private var remainingValues = 0

    mutating func copy(_ text: String) -> String {
        let kept = text.masked.truncated(to: Self.maxTextLength)
        if kept.hasSuffix("…"), kept != text { hasCut = true }
        return Self.mayHoldKey(kept) ? URLMask.mask : kept
    }

    /// A private key in PEM or bare Base64 has a line that is longer than any word or identifier.
    private static func mayHoldKey(_ text: String) -> Bool {
        let runs = text.utf8.split { byte in !byte.isAlphanumeric && !byte.isAny(of: "+/") }
        return runs.contains { run in run.count >= minKeyLineLength }
    }

    /// Copies the texts without duplicates.
    mutating func copy(_ texts: [String]) -> [String] {
        let distinct = texts.uniqued()
        if distinct.count > Self.maxValues { hasCut = true }
        return distinct.prefix(Self.maxValues).map { text in copy(text) }
    }

    mutating func copy(_ entries: [PlistEntry]) -> [JSON.Member] {
        remainingValues = Self.maxValues
        return members(of: entries, depth: 0)
    }

    private mutating func members(of entries: [PlistEntry], depth: Int) -> [JSON.Member] {
        var members: [JSON.Member] = []
        for entry in entries.resolved(keeping: .last) {
            guard let value = json(of: entry.value, depth: depth) else { break }
            members.append(JSON.Member(key: copy(entry.key), value: value))
        }
        return members.uniqued(by: \.key)
    }

    /// Nil past a limit.
    private mutating func json(of value: PlistValue, depth: Int) -> JSON? {
        guard remainingValues > 0, depth < Self.maxNestingDepth else {
            hasCut = true
            return nil
        }
        remainingValues -= 1
        switch value {
        case .dictionary(let entries): return .object(members(of: entries, depth: depth + 1))
        case .array(let elements): return .array(elements.compactMap { element in json(of: element, depth: depth + 1) })
        case .string(let text): return .string(copy(text))
        case .integer(let number): return .number(Double(number))
        case .real(let number) where number.isFinite: return .number(number)
        case .boolean(let flag): return .boolean(flag)
        case .data: return .string(URLMask.mask)
        case .real, .other: return .null
        }
    }
}
