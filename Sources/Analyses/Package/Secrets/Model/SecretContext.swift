import Bundles
import CheckedBytes
import RuleEngine
import Support

/// The input to the secret checks. A framework's files count only for the bundle that contains them.
struct SecretContext {
    /// One secret, with its first place in each file that holds it.
    struct Leak {
        let secret: Secret
        let places: [Location]
        /// Whether one of the files is an executable.
        let isInCode: Bool

        var evidence: [Evidence] { places.map { place in .symbol(secret.name, at: place) } }
    }

    let bundle: AppBundle
    /// In the order of their subjects.
    let leaks: [Leak]

    init(_ bundle: AppBundle) {
        self.bundle = bundle
        var places: [Secret: [Location]] = [:]
        for file in bundle.files.having(FileSecrets.self) {
            for (secret, offset) in file.facts[FileSecrets.self]?.offsets ?? [:] {
                places[secret, default: []].append(.offset(offset, file: file.name))
            }
        }
        let executables = Set(
            bundle.files.having(FileSecrets.self).filter { file in file.role == .executable }.map(\.name))
        leaks = places.map { secret, places in
            Leak(
                secret: secret, places: places.sorted(by: \.file),
                isInCode: places.map(\.file).contains(where: executables.contains))
        }
        .sorted(by: \.secret.subject)
    }
}
