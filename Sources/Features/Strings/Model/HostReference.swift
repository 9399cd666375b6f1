import Bundles
import Captures
import Hosts
import Symbols

/// A place where an app names a host. It shows that the host is named, not that it is contacted.
package struct HostReference: Sendable {
    /// How the text stands, which says how likely it is to be used. The weakest comes first.
    package enum URLContext: String, CaseIterable, Comparable, Sendable {
        /// Inside a sentence or a link, or without clear bounds.
        case prose
        /// A whole string on its own.
        case value
        /// Listed in an App Privacy Report, which tells the host and no scheme.
        case contacted
        /// Requested in recorded traffic.
        case captured

        private var rank: Int {
            switch self {
            case .prose: 0
            case .value: 1
            case .contacted: 2
            case .captured: 3
            }
        }

        package static func < (left: URLContext, right: URLContext) -> Bool {
            left.rank < right.rank
        }
    }

    /// What would load the URL.
    package enum Loader: Hashable, Sendable {
        /// The URL Loading System, which ATS governs.
        case system
        case webView
        case outsideATS(Stack)
    }

    package let host: Host
    /// Nil for a bare host name.
    package let scheme: WebScheme?
    package let port: Int?
    /// With credentials and tokens masked.
    package let url: String
    /// Whether the URL's path names audio, video or a playlist.
    package let namesMedia: Bool
    package var urlContext: URLContext
    package let file: String
    package var loader = Loader.system
    /// Whether web content loads the URL as a script, a frame or its start page. The loader is then a web view.
    package var isActiveContent = false
    /// Whether it is prose only because it runs into the bytes round it, as the literals of Rust and Go do.
    /// Such a string may well be loaded, unlike one in a sentence.
    package var hasUnclearBounds = false

    /// The calls that make a URL or a request of it. That there are none proves nothing: most go through a property.
    package var uses: [URLUse] = []

    /// For a captured request, whether any answer came. One that ATS blocks gets none.
    package var wasAnswered = true
    /// Where a captured request carried credentials in the clear.
    package var credentialFields: [CredentialField] = []

    package init(
        host: Host, scheme: WebScheme?, port: Int?, url: String, namesMedia: Bool, urlContext: URLContext, file: String,
        loader: Loader = .system, isActiveContent: Bool = false, hasUnclearBounds: Bool = false
    ) {
        self.host = host
        self.scheme = scheme
        self.port = port
        self.url = url
        self.namesMedia = namesMedia
        self.urlContext = urlContext
        self.file = file
        self.loader = loader
        self.isActiveContent = isActiveContent
        self.hasUnclearBounds = hasUnclearBounds
    }

    package var isURL: Bool { scheme != nil }
    package var isCleartext: Bool { scheme?.isCleartext == true }
    /// Whether it comes from the running app, and not from its files.
    package var wasRecorded: Bool { urlContext >= .contacted }

    /// The same reference, in a file that the app does not load.
    package var asMention: HostReference {
        var mention = self
        mention.urlContext = .prose
        mention.isActiveContent = false
        return mention
    }

    /// Whether it is better evidence than `other`: a URL before a bare name, then by context and use, then cleartext.
    package func outranks(_ other: HostReference) -> Bool {
        if isURL != other.isURL {
            return isURL
        }
        if urlContext != other.urlContext {
            return urlContext > other.urlContext
        }
        if uses.isEmpty != other.uses.isEmpty {
            return !uses.isEmpty
        }
        return isCleartext && !other.isCleartext
    }
}

/// A call that a URL reaches.
package struct URLUse: Sendable {
    /// Such as `URLWithString:`.
    package let call: String
    package let location: Location

    package init(call: String, location: Location) {
        self.call = call
        self.location = location
    }
}
