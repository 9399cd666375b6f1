import Bundles
import CheckedBytes
import RuleEngine
import Support

/// An earlier JSON report. To use an earlier build as a baseline, the build is first audited to produce such a report.
package struct Baseline: Sendable {
    /// What a baseline holds for one input.
    enum Match {
        case nothing
        case release(Release)
        /// Several different releases match equally well, and choosing the wrong one could hide a regression.
        case several(names: String)
    }

    private static let schemaVersion = 1

    package let name: String
    private let releases: [Release]
    private let releasesByIdentifier: [String?: ReleaseIndex]

    /// Whether a file that starts with these bytes is a JSON report, rather than a build or an OpenStep plist.
    package static func isReport(head: Bytes) -> Bool {
        let marks = TextEncoding.normalized(head).filter { byte in !byte.isSpace }
        guard let opening = marks.first, opening == "{" else { return marks.starts(with: "[".utf8) }
        // JSON follows a key with a colon, and OpenStep with an equals sign or a semicolon.
        let separator = marks.first { byte in byte.isAny(of: ":=;") }
        return separator.map { byte in byte == ":" } ?? true
    }

    /// Reads a report in the `json` or the `jsonl` format.
    package init(report content: Bytes, name: String, catalogue: Catalogue) throws(InputError) {
        do {
            try self.init(inputs: try Self.inputs(in: content), name: name, catalogue: catalogue)
        } catch {
            throw error.located(in: name)
        }
    }

    /// `inputs` are the elements of a report's `inputs`.
    package init(inputs: [JSON], name: String, catalogue: Catalogue) throws(InputError) {
        var releases: [Release] = []
        for input in inputs {
            let release = try Release(input, catalogue: catalogue)
            if !release.bundles.isEmpty { releases.append(release) }
        }
        guard !releases.isEmpty else { throw InputError("it records no audited app", file: name) }
        self.name = name
        self.releases = releases
        releasesByIdentifier = Dictionary(grouping: releases, by: \.identifier).mapValues(ReleaseIndex.init)
    }

    /// Finds the earlier release of the same app. If there are several, picks the longest common path suffix.
    func match(for inspection: Inspection) -> Match {
        guard let first = inspection.bundles.first else { return .nothing }
        if let index = releasesByIdentifier[first.identifier] { return index.match(for: inspection.path) }
        return releases.count == 1 ? .release(releases[0]) : .nothing
    }

    private static func inputs(in content: Bytes) throws(InputError) -> [JSON] {
        let lines = content.split(separator: UInt8(ascii: "\n")).filter { line in !line.allSatisfy(\.isSpace) }
        let firstValue = lines.first.flatMap { line in try? JSONReader.read(Bytes(line)) }
        if firstValue?["bundles"] != nil {
            return try lines.map { line throws(InputError) in try JSONReader.read(Bytes(line)) }
        }

        let report = try JSONReader.read(content)
        guard let version = report["schemaVersion"]?.integer, let inputs = report["inputs"]?.elements else {
            throw InputError("it is not a JSON report of ipa-audit; write one with --format json")
        }
        guard version == schemaVersion else {
            throw InputError("its schemaVersion is \(version), and this ipa-audit reads \(schemaVersion)")
        }
        return inputs
    }
}
