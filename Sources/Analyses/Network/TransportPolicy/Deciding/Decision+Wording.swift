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
        case .entry(let key): "The entry \"\(key)\" matches, and it alone decides: the global keys do not count."
        case .builtInEntry(let key): "Apple's built-in entry \"\(key)\" matches, and it alone decides."
        case .localHost: "The host is local, and ATS leaves local hosts alone."
        case .address: "The host is an IP address, which ATS does not cover with this OS or SDK."
        case .webContent: "No entry matches, and \(Key.webContent) lifts ATS for web views."
        case .media: "No entry matches, and \(Key.media) lifts ATS for AVFoundation."
        case .arbitraryLoads: "No entry matches, and \(Key.arbitraryLoads) turns ATS off."
        case .standard: reasonForDefault
        }
    }

    /// One sentence for each uncertainty.
    package var uncertaintySentences: [String] { uncertainties.map(\.sentence) }

    private var reasonForDefault: String {
        let sentence = "No entry matches, so the default applies."
        guard let canceller = location else { return sentence }
        return "\(sentence) \(canceller.key) is present, which cancels \(Key.arbitraryLoads)."
    }
}
