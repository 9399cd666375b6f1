import Redaction
import Support

extension Finding {
    /// Whether its evidence is in a file that the baseline's finding does not name.
    package func namesNewFile(since earlier: StoredFinding) -> Bool {
        let earlierFiles = (earlier.json["evidence"]?.elements ?? []).compactMap { item in item["file"]?.string }
        let known = Set(earlierFiles.map { file in Self.path(of: file, inBundle: earlier.bundlePath) })
        return evidence.contains { item in !known.contains(Self.path(of: item.origin, inBundle: bundlePath)) }
    }

    /// The bundle itself may have moved, as from an .ipa to a folder.
    private static func path(of file: String, inBundle bundlePath: String) -> [String] {
        let parts = file.masked.components(separatedBy: "/")
        let root = bundlePath.masked.components(separatedBy: "/")
        return parts.starts(with: root) ? Array(parts.dropFirst(root.count)) : parts
    }
}
