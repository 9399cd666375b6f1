import Support

/// Finds the key that the author of an unknown one meant.
extension Key {
    /// A slip of the fingers changes no more than this.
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

    /// A word that gives away what a key is about. The first that a key holds counts.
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
        // Every key of an Info.plist is asked about, so most are turned away early.
        guard label.utf8.count <= maxLabelLength, label.contains(ascii: " ") else { return nil }
        return byLabel[label.lowercased()]
    }

    /// Spelling alone misleads, since the keys share their first half: `…LoadsForLocalNetworking` is nearest to
    /// `…LoadsForMedia`. So past a slip, the key's topic counts first.
    static func meant(by unknown: String, among expected: [String]) -> String? {
        let candidates = expected + global + inEntry
        if let key = labelled(unknown) ?? unknown.nearest(among: candidates, within: editsOfSlip) { return key }

        let lowercased = unknown.lowercased()
        let topic = byTopic.first { word, _ in lowercased.contains(word) }
        return topic?.value ?? unknown.nearest(among: candidates)
    }
}
