import Hosts
import TransportPolicy

extension Policy {
    /// The public hosts that it has exceptions for. The search also looks for their bare names.
    package var watchedHosts: [DomainPattern] { exceptions.entries.filter(\.isPublic).map(\.pattern) }
}
