import Bundles
import Hosts
import RuleEngine

extension Observation {
    /// An observation about a domain exception as a whole.
    package init(entry: ExceptionEntry, message: Message, fix: String? = nil) {
        self.init(entry: entry, setting: Setting<Bool>?.none, message: message, fix: fix)
    }

    /// An observation about one setting of a domain exception. With `aspect`, only a change in that aspect makes the
    /// finding wider than its baseline.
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

    /// An observation about a global key that is set to true.
    package init(key: Setting<Bool>, granting cause: Decision.Cause, message: Message) {
        self.init(
            location: .key(key.location),
            message: message.appending([key.uncertaintySentence].compactMap(\.self)),
            confidence: Confidence(isCertain: key.isCertain),
            grounds: Permission.granted(by: cause))
    }
}

extension ExceptionEntry {
    /// The hosts that the exception covers, such as "a.com and all its subdomains".
    package var reach: Message {
        if pattern.domain == "" { return "every host written with a trailing dot" }
        return includesSubdomains ? "\(name: key) and all its subdomains" : "\(name: key)"
    }

    fileprivate var uncertaintyAboutKey: String? {
        if pattern.isVariable {
            return "The domain is a build variable, and is assumed to be a public host. Scan the built app to be sure."
        }
        return pattern.isUncertain
            ? "The domain is written in a form that may match no host, so test it on a device." : nil
    }
}

extension Decision {
    /// `source`, for the message of a finding.
    package var sourcePhrase: Message {
        guard case .entry(let key) = cause else { return "\(source)" }
        return "entry \(name: key)"
    }
}
