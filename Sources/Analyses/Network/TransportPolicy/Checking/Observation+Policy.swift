import Bundles
import Hosts
import RuleEngine

extension Observation {
    /// About an entry as a whole.
    package init(entry: ExceptionEntry, message: Message, fix: String? = nil) {
        self.init(entry: entry, setting: Setting<Bool>?.none, message: message, fix: fix)
    }

    /// About one setting of an entry. With `aspect`, only that aspect of what the entry allows can make it wider.
    package init<Value>(
        entry: ExceptionEntry, setting: Setting<Value>?, aspect: EffectivePolicy.Aspect? = nil, message: Message,
        fix: String? = nil
    ) {
        let uncertainties = [setting?.uncertaintySentence, entry.uncertaintyAboutKey].compactMap(\.self)
        self.init(
            subject: entry.key,
            location: .key(setting?.location ?? entry.location),
            message: message.appending(uncertainties),
            confidence: Confidence(isCertain: uncertainties.isEmpty),
            fix: fix,
            grounds: Permission.granted(by: .entry(entry.key), aspect))
        includesSubdomains = entry.includesSubdomains
    }

    /// About a global key that is true.
    package init(key: Setting<Bool>, granting cause: Decision.Cause, message: Message) {
        self.init(
            location: .key(key.location),
            message: message.appending([key.uncertaintySentence].compactMap(\.self)),
            confidence: Confidence(isCertain: key.isCertain),
            grounds: Permission.granted(by: cause))
    }
}

extension ExceptionEntry {
    /// "a.com and all its subdomains".
    package var reach: Message {
        if pattern.domain == "" { return "every host written with a trailing dot" }
        return includesSubdomains ? "\(name: key) and all its subdomains" : "\(name: key)"
    }

    fileprivate var uncertaintyAboutKey: String? {
        if pattern.isVariable { return "The key is a build variable, taken to be a public host." }
        return pattern.isUncertain ? "The key may match nothing." : nil
    }
}

extension Decision {
    /// `source`, for the message of a finding.
    package var sourcePhrase: Message {
        guard case .entry(let key) = cause else { return "\(source)" }
        return "entry \(name: key)"
    }
}
