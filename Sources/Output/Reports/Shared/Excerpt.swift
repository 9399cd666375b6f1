import Plist
import Redaction
import Support

/// The plist lines for a finding, as XML whatever the file's format. They are generated from the parsed keys, so that a
/// neighbouring value on the same line, which could be a secret, is never shown. Values that could hold a secret are
/// also hidden, as are non-Boolean values of keys that are not Apple's.
struct Excerpt {
    struct Line {
        /// Nil in a binary plist.
        let number: Int32?
        let text: String
        let isOffending: Bool
    }

    private static let maxLevels = 6
    private static let maxChildren = 4
    private static let maxKeyLength = 120
    private static let applePrefix = "NS"

    private(set) var lines: [Line] = []

    /// Empty for anything but a key.
    init(of location: KeyLocation?) {
        guard let path = location?.steps.suffix(Self.maxLevels), let entry = path.last else { return }
        let depth = path.count - 1
        for (level, step) in path.enumerated() {
            add(Self.key(of: step), line: step.position?.line, depth: level, isOffending: level == depth)
        }
        guard let children = entry.value.entries, !children.isEmpty else {
            add(Self.value(of: entry), line: entry.position?.valueLine, depth: depth, isOffending: true)
            return
        }
        for child in children.prefix(Self.maxChildren) {
            let text = Self.key(of: child) + Self.value(of: child)
            add(text, line: child.position?.line, depth: depth + 1, isOffending: false)
        }
    }

    private mutating func add(_ text: String, line: Int32?, depth: Int, isOffending: Bool) {
        lines.append(Line(number: line, text: String(repeating: "  ", count: depth) + text, isOffending: isOffending))
    }

    private static func key(of entry: PlistEntry) -> String {
        PlistWriter.key(URLMask.maskedIfURL(entry.key).truncated(to: maxKeyLength))
    }

    private static func value(of entry: PlistEntry) -> String {
        let isContainer = entry.value.entries != nil || entry.value.elements != nil
        let isSwitch = entry.value == .boolean(true) || entry.value == .boolean(false)
        if isContainer || isSwitch || (entry.key.hasPrefix(applePrefix) && entry.value.isSafeToQuote) {
            return PlistWriter.opening(of: entry.value)
        }
        switch entry.value {
        case .data: return "<data>…</data>"
        case .integer: return "<integer>…</integer>"
        case .real: return "<real>…</real>"
        case .string: return "<string>…</string>"
        default: return "…"
        }
    }
}
