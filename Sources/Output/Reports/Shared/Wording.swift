import Bundles
import Gate
import Plist
import Redaction
import RuleEngine
import Support

// The phrases that several formats share. They hold text from the app, which each format must escape.

extension AppBundle {
    /// "Shop 1.0 (42)".
    var title: String {
        var parts = [name ?? path.lastPathComponent]
        if let version { parts.append(version) }
        if let build, build != version { parts.append("(\(build))") }
        return parts.joined(separator: " ")
    }

    /// "com.example.shop, iOS 15.0+, SDK 18.0".
    var identity: String {
        var parts: [String] = []
        if let identifier { parts.append(identifier) }
        if let minimum = target.minimumOS { parts.append("\(target.platform) \(minimum)+") }
        if let sdk = target.sdk { parts.append("SDK \(sdk)") }
        return parts.joined(separator: ", ")
    }
}

extension JudgedFinding {
    /// "cleartext-domain a.com".
    var name: String { finding.key.name }

    /// Whether the finding has low confidence. Reports must present it as something to investigate, and not as a fact.
    var isUnsure: Bool { confidence == .low }

    /// "new, medium confidence", or nil where there is nothing to add.
    var qualifiers: String? {
        var parts: [String] = []
        if let status { parts.append(isNarrowing ? "still open, no wider than the baseline" : status.phrase) }
        if confidence != .high { parts.append("\(confidence.rawValue) confidence") }
        return parts.isEmpty ? nil : parts.joined(separator: ", ")
    }

    /// " [new, medium confidence]", or nothing.
    var bracketedQualifiers: String { qualifiers.map { words in " [\(words)]" } ?? "" }

    /// Where an item of its evidence lies: its source line if that is known, and its place in the app.
    func reference(to evidenceItem: Evidence) -> String? {
        guard let source = evidenceItem.location.flatMap(finding.source) else {
            return evidenceItem.referenceBesideText
        }
        return "\(source.reference); \(evidenceItem.shortReference)"
    }

    /// Names the less severe finding that this one subsumes and that reports omit, if there is one.
    var noteOnSubsumed: String? { finding.subsumes.map { milder in "This finding includes \(milder.rule)." } }

    /// "Vendor has no HTTPS (until 2027-06-30)".
    var waiverTerms: String {
        guard let waiver else { return "" }
        guard let lastDay = waiver.expires else { return waiver.reason }
        return "\(waiver.reason) (until \(lastDay))"
    }

    /// "cleartext-domain a.com (high): Vendor has no HTTPS". The app's part is masked, and the user's is not.
    var waiverLine: String { "\(name.masked) (\(severity.rawValue)): \(waiverTerms)" }

    /// The message with its first piece of evidence, its fix and its bundle, for formats that have one field.
    var fullMessage: String {
        var sentences = [message]
        if let component { sentences.append("It is in the SDK \(component).") }
        if let evidenceItem = evidence.first {
            sentences.append("Evidence: \(evidenceItem.text) in \(evidenceItem.shortReference).")
        }
        if !fix.isEmpty { sentences.append("Fix: \(fix.withoutCodeMarks)") }
        sentences.append("Bundle: \(bundle).")
        return sentences.joined(separator: " ")
    }
}

extension JudgedFinding.Status {
    var phrase: String { self == .unchanged ? "still open" : rawValue }
}

extension AuditResult {
    /// The title of a baseline's finding: that of its rule, or the one that the tester gave it.
    func title(of earlier: StoredFinding) -> String {
        assessment.catalogue.rule(named: earlier.key.rule)?.title ?? earlier.json["title"]?.string ?? earlier.key.rule
    }

    /// The waived findings of each kind that has any, under a heading.
    var waivedByKind: [(title: String, findings: [JudgedFinding])] {
        [("Waived as accepted risks", acceptedRisks), ("False positives", falsePositives)].filter { _, findings in
            !findings.isEmpty
        }
    }
}

extension Location {
    /// "Info.plist:14", "Shop+0x4f10" or "Shop: main at 0x100004f10".
    var reference: String {
        switch self {
        case .file(let file): file
        case .key(let key): key.position.map { position in "\(key.file):\(position.line)" } ?? key.file
        case .line(let number, let file): "\(file):\(number)"
        case .offset(let offset, let file): "\(file)+\(offset.hexadecimalLiteral)"
        case .function(let name?, let address, let file): "\(file): \(name) at \(address.hexadecimalLiteral)"
        case .function(nil, let address, let file): "\(file) at \(address.hexadecimalLiteral)"
        }
    }

    /// Formats that annotate files need a line and a column even where the file has none.
    var line: Int { lineNumber ?? 1 }
    var column: Int { Int(position?.column ?? 1) }
    var endColumn: Int { Int(position?.endColumn ?? 1) }
}

extension Evidence {
    /// The evidence's location, for display.
    var reference: String { location?.reference ?? origin }

    /// Nil if the evidence's text already names its location.
    var referenceBesideText: String? {
        if case .remark = self { nil } else { reference }
    }

    /// The reference, with only the file's name instead of its path.
    var shortReference: String {
        guard case .function(let name, let address, let file) = location else { return origin.lastPathComponent }
        return Location.function(name, address: address, file: file.lastPathComponent).reference
    }
}

extension InputError {
    /// "Shop.ipa: Payload/Shop.app/Info.plist: line 3: ...".
    package func describe(in input: String) -> String {
        file == input ? description : "\(input): \(description)"
    }
}

extension String {
    /// The text without backticks. Code spans are the only Markdown that a rule's guidance uses.
    var withoutCodeMarks: String {
        var bytes = Array(utf8)
        bytes.removeAll { byte in byte == UInt8(ascii: "`") }
        return String(decoding: bytes, as: UTF8.self)
    }
}

extension BinaryInteger {
    /// "0x4f10".
    var hexadecimalLiteral: String { "0x" + String(self, radix: 16) }
}
