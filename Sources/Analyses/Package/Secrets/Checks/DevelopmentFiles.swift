import Bundles
import CheckedBytes
import RuleEngine
import Support

/// Marks a finding whose evidence items are files, so that their number is compared with the baseline.
struct DevelopmentFiles: Grounds {}

func checkDevelopmentFiles(_ context: SecretContext) -> [Observation] {
    var found: Set<DevelopmentFile> = []
    for file in context.bundle.files {
        let innerStart = file.path.count - file.innerPath.count
        if let match = DevelopmentFile(path: file.path, innerStart: innerStart) { found.insert(match) }
    }
    return DevelopmentFile.Kind.allCases.compactMap { kind in
        let paths = found.filter { file in file.kind == kind }.map(\.path).sorted().map(\.text)
        guard let first = paths.first else { return nil }
        let names = paths.map(\.lastPathComponent).uniqued().listed(limit: 3)
        return Observation(
            subject: kind.rawValue, location: .file(first),
            message: "The bundle ships \(name: kind.rawValue): \(names).",
            evidence: paths.map { path in .symbol(path.lastPathComponent, at: .file(path)) },
            grounds: DevelopmentFiles())
    }
}
