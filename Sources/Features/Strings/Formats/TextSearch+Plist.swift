import CheckedBytes
import Plist
import Support

extension TextSearch {
    /// Searches a plist string by string. Returns false if it does not parse, so that the caller searches its raw
    /// bytes.
    mutating func search(plist content: Bytes) -> Bool {
        guard mayHoldEndpoint(plist: content), !budget.isExceeded else { return true }
        guard let document = try? PlistDocument(content) else {
            // Charge for the worst case: parsing may have failed at the last value, and each value takes at least a
            // byte.
            budget.spend(min(content.count, PlistLimits.values), on: .glancing)
            return false
        }
        search(document.root)
        return true
    }

    /// The bytes of a binary plist show whether it may hold a URL. Most hold none, and need no parsing.
    private func mayHoldEndpoint(plist content: Bytes) -> Bool {
        guard content.starts(with: "bplist"), watchList.isEmpty else { return true }
        let marks: [StaticString] = [":/", #":\"#, ":&", ":\0/", ":\0\\", "&#", #"\u003"#]
        return marks.contains { mark in content.contains(mark) }
    }

    private mutating func search(_ value: PlistValue) {
        guard !budget.isExceeded else { return }
        switch value {
        case .string(let text):
            search(string: text)
        case .data(let data):
            budget.spend(on: .glancing, length: data.count)
            search(Bytes(data), syntax: .binary)
        case .array(let elements):
            budget.spend(on: .glancing)
            for element in elements {
                search(element)
            }
        case .dictionary(let entries):
            search(entries)
        case .integer, .real, .boolean, .other:
            budget.spend(on: .glancing)
        }
    }

    private mutating func search(string: String) {
        budget.spend(on: .glancing, length: string.utf8.count)
        // Every URL and host name has one of these characters, so most strings are skipped without being copied.
        guard string.utf8.contains(where: { byte in byte == "." || byte == ":" || byte == "&" }) else { return }
        search(Bytes(string.utf8), syntax: .string)
    }

    private mutating func search(_ entries: [PlistEntry]) {
        budget.spend(on: .glancing)
        let isCredit = entries.contains(where: Self.statesLicence)
        for entry in entries where !Self.isPolicy(entry) {
            search(string: entry.key)
            let describesLibrary =
                isCredit && entry.value.string != nil && MatchContext.describesPackage(key: Bytes(entry.key.utf8))
            knownCategory = describesLibrary ? .source : .working
            search(entry.value)
            knownCategory = .working
        }
    }

    /// Whether the entry holds a licence. Its dictionary is then the credit for a library, whose home page the app does
    /// not load.
    private static func statesLicence(_ entry: PlistEntry) -> Bool {
        guard let string = entry.value.string else { return false }
        let isLicenceKey = entry.key == "License" || entry.key == "license"
        guard isLicenceKey || string.utf8.count >= minLicenceLength else { return false }
        let text = Bytes(string.utf8)
        return (isLicenceKey && LicenceWords.startWithName(text)) || LicenceWords.areQuoted(in: text)
    }

    /// A copyright line, such as the one in an Info.plist, is shorter than this.
    private static let minLicenceLength = 150

    /// ATS settings are skipped: a host's appearance in them does not show that the app uses the host.
    private static func isPolicy(_ entry: PlistEntry) -> Bool {
        entry.key.hasPrefix("NSAppTransportSecurity") || entry.key == "NSExceptionDomains"
    }
}
