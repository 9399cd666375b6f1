import Bundles
import Hosts

/// One piece of evidence for a finding.
package enum Evidence: Hashable, Sendable {
    /// With its credentials and tokens masked.
    case url(String, host: Host, at: Location)
    /// A host named without a scheme.
    case hostName(Host, at: Location)
    /// An import, a selector or a characteristic string.
    case symbol(String, at: Location)
    /// A phrase that already names its file, so reports do not print the file beside it.
    case remark(String, file: String)
    case hiddenCode(Coverage.Gap)
    /// A value that the probe observed for a server or for one of its certificates.
    case measurement(String, of: String)

    /// The evidence as text, without its location.
    package var text: String {
        switch self {
        case .url(let text, _, _), .symbol(let text, _), .remark(let text, _), .measurement(let text, _): text
        case .hostName(let host, _): host.name
        case .hiddenCode(let gap): gap.reason.rawValue
        }
    }

    /// Nil for evidence from outside the app, such as a probe measurement.
    package var location: Location? {
        switch self {
        case .url(_, _, let location), .hostName(_, let location), .symbol(_, let location): location
        case .remark(_, let file): .file(file)
        case .hiddenCode(let gap): .file(gap.file)
        case .measurement: nil
        }
    }

    /// The SDK that it lies in, or whose own server it names.
    func sdk(by ownership: Ownership) -> String? {
        switch self {
        case .url(_, let host, let location), .hostName(let host, let location):
            let byDomain =
                ownership.domains.isEmpty
                ? [] : ([host.name] + host.ancestors).compactMap { name in ownership.domains[name] }
            return ownership.sdk(at: location) ?? byDomain.first
        case .symbol(_, let location): return ownership.sdk(at: location)
        case .remark(_, let file): return ownership.sdk(at: .file(file))
        case .hiddenCode, .measurement: return nil
        }
    }

    /// The file that contains the evidence, or the server or certificate that was measured.
    package var origin: String {
        if case .measurement(_, let thing) = self { return thing }
        return location?.file ?? ""
    }
}
