import CheckedBytes
import Cryptography
import Plist
import Support

/// A bundle's `CodeResources`: the hash of each of its files, and the rules that say which files need one.
package struct Seal: Sendable {
    package struct Entry: Sendable {
        package enum Content: Sendable {
            /// The file's strongest hash, which is empty if the entry has none.
            case file([UInt8], Digest.Algorithm)
            /// On macOS, nested code with its own signature, identified by its CDHash.
            case nestedCode([UInt8])
            case link(target: String)
        }

        package let content: Content
        package let isOptional: Bool
        /// Its place in the file, which is below `entryCount`.
        package let number: Int
    }

    package struct Rule: Sendable {
        let pattern: RegularExpression
        let weight: Double
        package let omits: Bool
        package let isOptional: Bool
    }

    /// The App Store adds a rule for each executable, so there may be hundreds. A compiled rule takes this many bytes of
    /// memory for each of its own.
    private static let costPerRuleByte = 64

    /// Keyed by the path from the root of the bundle's content. `String` keys match in any Unicode normalisation form.
    package let entries: [String: Entry]
    /// With any duplicates.
    package let entryCount: Int
    /// False for the first format, which has only `files` and `rules`.
    package let recordsLinks: Bool
    private let rules: [Rule]

    /// Nil for a malformed seal, which Apple's verifier rejects. Throws for one that may be valid, but is past a limit
    /// or has a pattern that cannot be read.
    package init?(_ content: Bytes, parsing budget: Budget) throws(InputError) {
        guard let document = try? PlistDocument.signed(content) else { return nil }
        // Prefer `files2` and `rules2`. The old `files` and `rules` are kept only for older systems.
        recordsLinks = document["files2"] != nil
        let suffix = recordsLinks ? "2" : ""
        guard let files = document["files" + suffix]?.entries, let rules = document["rules" + suffix]?.entries else {
            return nil
        }
        try budget.charge(rules.reduce(0) { cost, rule in cost + Self.costPerRuleByte * rule.key.utf8.count })
        entries = Dictionary(files.enumerated().map { number, file in (file.key, Entry(file.value, number: number)) }) {
            _, last in last
        }
        entryCount = files.count
        self.rules = try rules.map(Rule.init)
    }

    package var reliesOnSHA1: Bool {
        entries.values.contains { entry in
            if case .file(_, .sha1) = entry.content { true } else { false }
        }
    }

    /// The matching rule with the highest weight. On a tie, `omit` wins, as in Apple's implementation.
    package func rule(for path: Bytes, steps: Budget) -> Rule? {
        var best: Rule?
        for rule in rules {
            if let best, rule.weight < best.weight || (rule.weight == best.weight && !rule.omits) { continue }
            if rule.pattern.matches(path, steps: steps) { best = rule }
        }
        return best
    }
}

extension Seal.Entry {
    fileprivate init(_ value: PlistValue, number: Int) {
        self.number = number
        isOptional = value.field("optional") == .boolean(true)
        if let hash = value.field("cdhash")?.data {
            content = .nestedCode(hash)
        } else if let target = value.field("symlink")?.string {
            content = .link(target: target)
        } else if let hash = value.field("hash2")?.data {
            content = .file(hash, .sha256)
        } else {
            content = .file(value.data ?? value.field("hash")?.data ?? [], .sha1)
        }
    }
}

extension Seal.Rule {
    fileprivate init(_ entry: PlistEntry) throws(InputError) {
        pattern = try RegularExpression(entry.key)
        omits = entry.value == .boolean(false) || entry.value.field("omit") == .boolean(true)
        isOptional = entry.value.field("optional") == .boolean(true)
        weight =
            switch entry.value.field("weight") {
            case .real(let number): number
            case .integer(let number): Double(number)
            default: 1
            }
    }
}

extension PlistValue {
    fileprivate func field(_ key: String) -> PlistValue? { entries?.entry(key, keeping: .last)?.value }
}
