import Bundles
import Redaction
import Support

/// A finding read from an earlier JSON report.
package struct StoredFinding: Sendable {
    package let key: FindingKey
    package let severity: String
    package let confidence: Confidence
    package let bundle: String
    package let bundlePath: String
    package let wasWaived: Bool
    package let json: JSON

    package init(json: JSON, wasWaived: Bool) throws(InputError) {
        guard let rule = json["rule"]?.string,
            let severity = json["severity"]?.string,
            let confidence = json["confidence"]?.string.flatMap(Confidence.init),
            let bundle = json["bundle"]?.string,
            let bundlePath = json["bundlePath"]?.string
        else { throw .damagedReport(in: "a finding") }
        self.key = FindingKey(rule: rule, subject: json["subject"]?.string.map(FindingKey.shownSubject))
        self.severity = severity
        self.confidence = confidence
        self.bundle = bundle
        self.bundlePath = bundlePath
        self.wasWaived = wasWaived
        self.json = json
    }

    /// The text of each evidence item, masked as today, since an earlier release may have masked less.
    package var evidence: [String] {
        (json["evidence"]?.elements ?? []).compactMap { evidenceItem in evidenceItem["text"]?.string?.masked }
    }

    package var hasEvidenceInCode: Bool {
        (json["evidence"]?.elements ?? []).contains { evidenceItem in evidenceItem["address"] != nil }
    }

    /// The text of each evidence item that is located in one of `files`.
    package func evidence(in files: Set<String>) -> [String] {
        let evidenceItems = (json["evidence"]?.elements ?? []).filter { evidenceItem in
            evidenceItem["file"]?.string.map(files.contains) == true
        }
        return evidenceItems.compactMap { evidenceItem in evidenceItem["text"]?.string }
    }
}

/// A bundle read from an earlier JSON report. Each analysis reads its own fields from `json`.
package struct StoredBundle: Sendable {
    package let path: String
    package let json: JSON
    package let findings: [StoredFinding]
    private let findingsByKey: [FindingKey: StoredFinding]

    package init(json: JSON, path: String, findings: [StoredFinding]) {
        self.path = path
        self.json = json
        self.findings = findings
        findingsByKey = findings.keyed(by: \.key)
    }

    package var identifier: String? { json["identifier"]?.string }
    package var version: String? { json["version"]?.string }

    /// The names of the captures used as evidence for the bundle. Older reports record them only in `endpoints`.
    package var captures: Set<String> {
        let captured = (json["endpoints"]?.elements ?? []).filter { item in item["standing"]?.string == "captured" }
        let names = (json["captures"]?.elements ?? []) + captured.compactMap { item in item["file"] }
        return Set(names.compactMap(\.string))
    }

    package var extent: Coverage.Extent? { json["code"]?["coverage"]?.string.flatMap(Coverage.Extent.init) }
    package var undecided: [UndecidedItem] { (json["undecided"]?.elements ?? []).compactMap(UndecidedItem.init(json:)) }
    package var archiveSizes: [Int] { (json["code"]?["archiveSizes"]?.elements ?? []).compactMap(\.integer) }

    package func finding(_ key: FindingKey) -> StoredFinding? { findingsByKey[key] }
}

extension InputError {
    package static func damagedReport(in part: String) -> InputError {
        InputError("the report is damaged: \(part) lacks fields that ipa-audit writes")
    }
}
