import Plist

extension Decision {
    /// The cause in a few words, for tables.
    package var source: String {
        switch cause {
        case .osPredatesATS: "no ATS on this OS"
        case .sdkPredatesATS: "old SDK"
        case .entry(let key): "entry \(key)"
        case .builtInEntry(let key): "Apple's entry \(key)"
        case .localHost: "local host"
        case .address: "IP address"
        case .webContent: Key.webContent
        case .media: Key.media
        case .arbitraryLoads: Key.arbitraryLoads
        case .standard: "ATS default"
        }
    }

    /// The cause in whole sentences.
    package var reason: String {
        switch cause {
        case .osPredatesATS: "This OS version has no ATS."
        case .sdkPredatesATS: "The executable was linked with an SDK older than ATS, so ATS is off on every OS."
        case .entry(let key):
            """
            The entry \"\(key)\" of \(Key.exceptionDomains) matches, so only its settings apply, and the global keys \
            are ignored.
            """
        case .builtInEntry(let key): "Apple's built-in entry \"\(key)\" matches, so only its settings apply."
        case .localHost: "The host is local, and ATS does not apply to local hosts."
        case .address: "The host is an IP address, which ATS does not cover with this OS or SDK."
        case .webContent: "No domain exception matches, and \(Key.webContent) turns ATS off for web views."
        case .media: "No domain exception matches, and \(Key.media) turns ATS off for AVFoundation."
        case .arbitraryLoads: "No domain exception matches, and \(Key.arbitraryLoads) turns ATS off."
        case .standard: reasonForDefault
        }
    }

    /// One sentence for each uncertainty.
    package var uncertaintySentences: [String] { uncertainties.map(\.sentence) }

    private var reasonForDefault: String {
        let sentence = "No domain exception matches, so the default applies."
        guard let canceller = location else { return sentence }
        return "\(sentence) \(canceller.key) is present, so the system ignores \(Key.arbitraryLoads)."
    }
}
