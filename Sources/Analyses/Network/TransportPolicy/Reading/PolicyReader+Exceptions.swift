import Hosts
import Plist

/// Reading `NSExceptionDomains`.
extension PolicyReader {
    private static let entrySubkeys = Key.inEntry + Key.aliases.keys.sorted()

    mutating func exceptionTable(at location: KeyLocation) -> ExceptionTable {
        var entries: [ExceptionEntry] = []
        for domain in keys(ofDictionaryAt: location) {
            if let entry = exceptionEntry(at: domain) {
                entries.append(entry)
            }
        }
        return ExceptionTable(entries)
    }

    /// Nil, with a config issue recorded, if the key is an ATS key or its value is not a dictionary.
    private mutating func exceptionEntry(at location: KeyLocation) -> ExceptionEntry? {
        if let level = KeyLevel(of: location.key) {
            noteMisplacedKey(at: location, belongingTo: level)
            return nil
        }
        let subkeys = keys(ofDictionaryAt: location)
        guard location.value.entries != nil else { return nil }

        let pattern = DomainPattern(key: location.key, isSource: isSource)
        var entry = ExceptionEntry(key: location.key, pattern: pattern, location: location)
        for subkey in subkeys {
            readSubkey(at: subkey, into: &entry)
        }
        return entry
    }

    private mutating func readSubkey(at location: KeyLocation, into entry: inout ExceptionEntry) {
        var key = location.key
        if let todaysSpelling = Key.aliases[key] {
            key = todaysSpelling
            entry.aliases.append(location)
        }

        switch key {
        case Key.subdomains:
            entry.subdomains = flag(at: location, weakValue: true)
        case Key.insecureHTTP:
            let setting = flag(at: location, weakValue: true)
            entry.insecureHTTP = weaker(entry.insecureHTTP, setting) { allowed, other in allowed && !other }
        case Key.forwardSecrecy:
            let setting = flag(at: location, weakValue: false)
            entry.forwardSecrecy = weaker(entry.forwardSecrecy, setting) { required, other in !required && other }
        case Key.minimumTLS:
            let setting = tlsVersion(at: location)
            entry.minimumTLS = weaker(entry.minimumTLS, setting) { version, other in version < other }
        case Key.certificateTransparency:
            entry.certificateTransparency = flag(at: location, weakValue: false)
        case Key.entryNIAP:
            entry.niap = niapVersion(at: location)
        default:
            rejectKey(at: location, expecting: Self.entrySubkeys)
        }
    }

    /// A setting may appear under several key names. The weaker value wins, and on a tie the more certain one.
    private func weaker<Value>(
        _ earlier: Setting<Value>?, _ later: Setting<Value>?, by isWeaker: (Value, Value) -> Bool
    ) -> Setting<Value>? {
        guard let earlier, let later else { return earlier ?? later }
        if isWeaker(earlier.value, later.value) { return earlier }
        if isWeaker(later.value, earlier.value) { return later }
        return earlier.isCertain ? earlier : later
    }
}
