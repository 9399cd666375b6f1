/// The place in a plist where ATS reads one of its keys. Anywhere else the key has no effect.
enum KeyLevel {
    case root
    case global
    case exceptionEntry
    case pinnedDomain
    case pinListItem

    /// Nil unless the key is one of Apple's ATS keys.
    init?(of key: String) {
        // This is called for every key of an Info.plist, so reject most keys cheaply.
        guard key.hasPrefix("NS") || key == Key.digest else { return nil }

        if key == Key.ats {
            self = .root
        } else if Key.global.contains(key) {
            self = .global
        } else if Key.inEntry.contains(key) || Key.aliases[key] != nil {
            self = .exceptionEntry
        } else if Key.inPin.contains(key) {
            self = .pinnedDomain
        } else if key == Key.digest {
            self = .pinListItem
        } else {
            return nil
        }
    }

    /// Completes "ATS reads it only ...".
    var phrase: String {
        switch self {
        case .root: "at the plist's root"
        case .global: "directly inside \(Key.ats)"
        case .exceptionEntry: "inside a domain's entry in \(Key.exceptionDomains)"
        case .pinnedDomain: "inside a domain's entry in \(Key.pinnedDomains)"
        case .pinListItem: "inside an item of \(Key.caPins) or \(Key.leafPins)"
        }
    }
}
