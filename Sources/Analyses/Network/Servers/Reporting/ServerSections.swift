import Bundles
import Hosts
import Plist
import RuleEngine
import Support
import TransportPolicy

/// The report sections that compare what the app allows with what each server needs, and list the served chains' pins.
struct ServerSections {
    private let inspection: Inspection
    private let records: [ProbeRecord]

    init(_ inspection: Inspection) {
        self.inspection = inspection
        records = inspection.probeRecords ?? []
    }

    func sections(for audience: ReportDetail.Audience) -> [ReportSection] {
        let servers = ReportSection("Servers", .beforeFindings, blocks: [.table(table)])
        let pinEntries = records.compactMap(\.reading).map(\.pinEntry)
        switch audience {
        case .auditor:
            guard !inspection.bundles.isEmpty else { return [] }
            guard !records.isEmpty else {
                return [ReportSection("The app names no host to probe.", .beforeFindings, blocks: [])]
            }
            let title = "Pins of the served chains, for \(Key.pinnedDomains)"
            let pins = ReportSection(
                title, .beforeFindings, blocks: pinEntries.uniqued().map(ReportSection.Block.listing))
            return pins.blocks.isEmpty ? [servers] : [servers, pins]
        case .reviewer:
            return [ReportSection(nil, .afterFindings, blocks: servers.blocks)]
        case .client:
            let blocks = pinEntries.map(ReportSection.Block.listing)
            return [servers, ReportSection("Pins of the served chains", .afterFindings, blocks: blocks)]
        }
    }

    private var table: Table {
        Table(["Host", "The app allows", "The server", "Narrowest exception"], of: records) { record in
            [
                Cell(record.name),
                inspection.widestPolicy(for: record.host).summaryCell,
                cell(for: record.outcome),
                Cell(record.reading?.narrowestException ?? "-"),
            ]
        }
    }

    private func cell(for outcome: ProbeRecord.Outcome) -> Cell {
        switch outcome {
        case .outOfScope(httpPort: nil): Cell("not contacted; --allow would try TLS")
        case .outOfScope(let httpPort?): Cell("not contacted; --allow would try TLS, and HTTP on port \(httpPort)")
        case .skipped(let reason): Cell("skipped: \(reason)")
        case .failed(let reason): Cell("failed: \(reason)")
        case .read(let reading): Cell(summary(of: reading), isWeak: !reading.meetsDefaultATS)
        }
    }

    /// "meets default ATS (TLS 1.2, 1.3; HTTP closed)".
    private func summary(of reading: ServerReading) -> String {
        var facts: [String] = []
        let versions = Set(reading.offers.map(\.version)).sorted().map(\.rawValue)
        if !versions.isEmpty { facts.append("TLS \(versions.joined(separator: ", "))") }
        if let answer = reading.http { facts.append("HTTP \(answer.rawValue.replacing("-", with: " "))") }
        let verdict = reading.meetsDefaultATS ? "meets default ATS" : reading.unmetDemands.map(\.description).listed()
        return "\(verdict) (\(facts.joined(separator: "; ")))"
    }
}

extension ServerReading {
    /// The lines of an `NSPinnedDomains` entry that matches the chain. It pins the CAs, which outlive the leaf.
    fileprivate var pinEntry: [String] {
        guard let leaf = chain.first else { return [] }
        let authorities = chain.dropFirst()
        var lists: [String]
        if authorities.isEmpty {
            lists = pinList(Key.leafPins, of: [leaf])
        } else {
            lists = pinList(Key.caPins, of: authorities)
            lists.append(PlistWriter.comment("The leaf, for \(Key.leafPins): \(leaf.pin)"))
        }
        return [PlistWriter.key(host.name), "<dict>"] + lists.indented(by: "  ") + ["</dict>"]
    }

    private func pinList(_ key: String, of certificates: some Sequence<Certificate>) -> [String] {
        var items: [String] = []
        for certificate in certificates {
            items.append(PlistWriter.comment("\(certificate.subject), \(certificate.keyType) \(certificate.keyBits)"))
            items.append("<dict>\(PlistWriter.key(Key.digest))<string>\(certificate.pin)</string></dict>")
        }
        return [PlistWriter.key(key), "<array>"] + items.indented(by: "  ") + ["</array>"]
    }
}
