import Bundles
import Captures
import Hosts
import Strings
import Support

/// The hosts that App Privacy Reports list for one app's bundles. Data about the device's other apps is not kept.
struct ReportedContacts {
    /// For each bundle in order, one host reference for each distinct host.
    private(set) var references: [[HostReference]]
    private(set) var warnings: [InputError] = []

    init(in captures: [Capture], of inspection: Inspection) {
        references = inspection.bundles.map { _ in [] }
        for capture in captures {
            guard let report = capture.privacyReport else { continue }
            for (index, bundle) in inspection.bundles.enumerated() {
                let contacts = bundle.identifier.map(report.contacts) ?? []
                let hosts = hosts(of: contacts, in: capture.file)
                references[index] += hosts.map { host in Self.reference(of: host, in: capture.file) }

                // iOS usually lists an extension's hosts under its app, so warn only if the main app has none.
                if hosts.isEmpty, index == inspection.mainIndex {
                    let message =
                        "it shows no host that \(bundle.label) contacted, so it gives no evidence about that app"
                    warnings.append(InputError(message, file: capture.file))
                }
            }
        }
    }

    private mutating func hosts(of contacts: [PrivacyReport.Contact], in file: String) -> [Host] {
        var hosts: [Host] = []
        for contact in contacts {
            // The report writes an IPv6 address without brackets.
            guard let address = WebAddress("[\(contact.domain)]") ?? WebAddress(contact.domain) else {
                warnings.append(
                    InputError("the domain is not a valid host name, and is ignored", file: file, line: contact.line))
                continue
            }
            if !SystemRequest.isAllThatIsServed(by: address.host) { hosts.append(address.host) }
        }
        return hosts.uniqued()
    }

    private static func reference(of host: Host, in file: String) -> HostReference {
        HostReference(
            host: host, scheme: nil, port: nil, url: host.name, namesMedia: false, urlContext: .contacted, file: file)
    }
}
