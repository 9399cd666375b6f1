import CheckedBytes
import Support

/// The App Privacy Report of an iPhone or iPad: one JSON record per line, covering all its apps over the last seven
/// days.
///
/// Records can be fetched only by app, and errors never quote the file, so that data about other apps cannot appear in
/// any output.
package struct PrivacyReport: Sendable {
    /// A host that an app contacted. The report gives neither the scheme nor the port.
    package struct Contact: Sendable {
        /// A name or an address, as recorded.
        package let domain: String
        package let line: Int
    }

    private static let networkType = "networkActivity"
    private static let recordTypes = ["access", networkType]
    /// Real records take under 1 KiB. A HAR file may be one long line, which is not worth parsing twice.
    private static let maxRecordLength = 1 << 16
    private static let maxErrors = 20

    /// By bundle identifier in lower case, since the system ignores its case.
    private var contactsByApp: [String: [Contact]] = [:]
    /// The lines that could not be read. The others still count.
    private(set) var errors: [InputError] = []

    /// Nil unless the text starts with a record of such a report.
    init?(_ text: Bytes) {
        var head = text.trimmed.slice(to: Self.maxRecordLength)
        guard let first = try? JSONReader.read(head.takeLine()), Self.isRecord(first) else { return nil }

        var rest = text
        var number = 0
        while !rest.isEmpty {
            number += 1
            guard errors.count < Self.maxErrors else {
                errors.append(InputError("the rest was not read, after \(errors.count) faulty lines", line: number))
                break
            }
            do {
                try add(rest.takeLine().trimmed, number: number)
            } catch {
                errors.append(InputError(error.message, line: number))
            }
        }
    }

    /// The hosts that the app itself contacted, as opposed to those that the user chose, in file order.
    package func contacts(of bundleIdentifier: String) -> [Contact] {
        contactsByApp[bundleIdentifier.lowercased(), default: []]
    }

    /// The betas of iOS 15 name the type in a record that heads each section.
    private static func isRecord(_ json: JSON) -> Bool {
        let type = json["type"] ?? json["recordType"]
        return recordTypes.contains(type?.string ?? "")
    }

    private mutating func add(_ line: Bytes, number: Int) throws(InputError) {
        guard !line.isEmpty else { return }
        guard line.count <= Self.maxRecordLength else { throw InputError("the record is over the limit of 64 KiB") }
        let record = try JSONReader.read(line)
        guard record.members != nil else { throw InputError("the record is no JSON object") }

        // These two members are enough to identify a network record, which has no `type` in the iOS 15 betas.
        guard let app = record["bundleID"]?.string, let domain = record["domain"]?.string else {
            guard record["type"]?.string == Self.networkType else { return }
            throw InputError("the network activity has no bundleID or no domain")
        }
        // Such a host is the user's choice, as in a browser. That is private, and says nothing about what the app
        // needs.
        guard record["initiatedType"]?.string != "NonAppInitiated" else { return }
        contactsByApp[app.lowercased(), default: []].append(Contact(domain: domain, line: number))
    }
}
