import Bundles
import Hosts

/// One piece of evidence for a finding.
package enum Evidence: Hashable, Sendable {
    /// With its credentials and tokens masked.
    case url(String, host: Host, at: Location)
    /// A host named without a scheme.
    case hostName(Host, at: Location)
    /// An import, a selector or a tell-tale string.
    case symbol(String, at: Location)
    /// A phrase that names its file, so that a person need not be told the file again.
    case remark(String, file: String)
    case hiddenCode(Coverage.Gap)
    /// What a probe saw, of a server or of one of its certificates.
    case measurement(String, of: String)

    /// The thing itself.
    package var text: String {
        switch self {
        case .url(let text, _, _), .symbol(let text, _), .remark(let text, _), .measurement(let text, _): text
        case .hostName(let host, _): host.name
        case .hiddenCode(let gap): gap.reason.rawValue
        }
    }

    /// Nil for what lies outside the app.
    package var location: Location? {
        switch self {
        case .url(_, _, let location), .hostName(_, let location), .symbol(_, let location): location
        case .remark(_, let file): .file(file)
        case .hiddenCode(let gap): .file(gap.file)
        case .measurement: nil
        }
    }

    /// The file that holds it, or what was measured.
    package var origin: String {
        if case .measurement(_, let thing) = self { return thing }
        return location?.file ?? ""
    }
}
