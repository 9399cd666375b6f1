import Hosts
import Plist
import Redaction
import Support

extension Key {
    /// A printable copy of part of the ATS dictionary. It drops or masks only what ATS does not use and could be a
    /// secret: non-dictionary values of unknown keys, strings that are not settings, and secrets in URL-like keys.
    package static func withoutSecrets(_ entries: [PlistEntry]) -> [PlistEntry] {
        entries.compactMap { entry in
            guard KeyLevel(of: entry.key) != nil || entry.value.entries != nil else { return nil }
            let value = entry.key == digest ? entry.value : withoutSecrets(entry.value)
            return PlistEntry(URLMask.maskedIfURL(entry.key), value)
        }
    }

    private static func withoutSecrets(_ value: PlistValue) -> PlistValue {
        switch value {
        case .dictionary(let entries): .dictionary(withoutSecrets(entries))
        case .array(let elements): .array(elements.map { element in withoutSecrets(element) })
        case .string(let text) where !value.isSafeToQuote && !text.isBuildVariable: .string(URLMask.mask)
        default: value
        }
    }
}
