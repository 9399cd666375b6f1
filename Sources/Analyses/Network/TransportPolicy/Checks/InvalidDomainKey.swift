import Bundles
import Hosts
import Redaction
import RuleEngine
import Support

func checkInvalidDomainKey(_ context: PolicyContext) -> [Observation] {
    context.entries.compactMap { entry in
        guard let flaw = entry.pattern.flaw else { return nil }
        let shownKey = URLMask.maskedIfURL(entry.key).truncated(to: 120)
        return Observation(
            subject: entry.key,
            location: .key(entry.location),
            message: "The key \"\(name: shownKey)\" \(effect(of: flaw, in: entry)).",
            fix: "\(remedy(for: flaw)) If the app works without the entry, remove it from Info.plist.")
    }
}

private func effect(of flaw: DomainPattern.Flaw, in entry: ExceptionEntry) -> String {
    switch flaw {
    case .wildcard: "matches nothing: ATS does not support wildcards"
    case .url, .path: "matches nothing: it is a URL, not a host name"
    case .port: "matches nothing: a domain exception cannot have a port"
    case .range: "matches nothing: it is not a valid CIDR range"
    case .variable: "matches nothing: the build did not expand it"
    case .characters, .emptyLabel, .tooLong: "matches nothing: it is not a host name"
    case .empty: entry.isDead ? "matches nothing" : "matches \(entry.reach.text)"
    case .nul: "contains a NUL character, and ATS reads only the text before it"
    case .upperCase: "has capitals, so it probably matches nothing"
    case .nonASCII: "is not ASCII, so it probably matches nothing"
    case .trailingDot: "matches only URLs that also end the host with a dot"
    }
}

private func remedy(for flaw: DomainPattern.Flaw) -> String {
    switch flaw {
    case .wildcard: "Name the domain, and set \(Key.subdomains) if needed."
    case .url, .path: "Keep only the host name."
    case .port: "Remove the port. An entry covers every port."
    case .range: "Correct the prefix length."
    case .variable: "Write the host name itself."
    case .characters, .emptyLabel, .tooLong: "Write a plain host name."
    case .empty: "Name a host."
    case .nul: "Remove the NUL and what follows it."
    case .upperCase: "Write it in lower case."
    case .nonASCII: "Write it in Punycode (xn--)."
    case .trailingDot: "Remove the dot."
    }
}
