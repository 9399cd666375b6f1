import Support

/// Guesses which ATS key an unknown key was meant to be.
extension Key {
    /// The maximum edit distance that counts as a typo.
    private static let editsOfSlip = 2

    /// What Xcode's editor shows for each key, in lower case. Typed into a file, such a label has no effect.
    private static let byLabel = [
        "app transport security settings": ats,
        "app transport security": ats,
        "allow arbitrary loads": arbitraryLoads,
        "allow arbitrary loads in web content": webContent,
        "allows arbitrary loads for media": media,
        "allows local networking": localNetworking,
        "exception domains": exceptionDomains,
    ]

    private static let maxLabelLength = byLabel.keys.map(\.utf8.count).max() ?? 0

    /// Words that suggest which key was meant. The first word that the unknown key contains is used.
    private static let byTopic: KeyValuePairs = [
        "local": localNetworking,
        "media": media,
        "web": webContent,
        "subdomain": subdomains,
        "secrecy": forwardSecrecy,
        "insecure": insecureHTTP,
        "transparency": certificateTransparency,
    ]

    /// The key that Xcode shows under this label.
    static func labelled(_ label: String) -> String? {
        // This is called for every key of an Info.plist, so reject most keys cheaply.
        guard label.utf8.count <= maxLabelLength, label.contains(ascii: " ") else { return nil }
        return byLabel[label.lowercased()]
    }

    /// Edit distance alone misleads, since the keys share a long prefix: `…LoadsForLocalNetworking` is nearest to
    /// `…LoadsForMedia`. So unless the difference is a small typo, a word from `byTopic` takes priority.
    static func meant(by unknown: String, among expected: [String]) -> String? {
        let candidates = expected + global + inEntry
        if let key = labelled(unknown) ?? unknown.nearest(among: candidates, within: editsOfSlip) { return key }

        let lowercased = unknown.lowercased()
        let topic = byTopic.first { word, _ in lowercased.contains(word) }
        return topic?.value ?? unknown.nearest(among: candidates)
    }
}
