import Bundles
import CheckedBytes
import Hosts
import Redaction
import Strings
import Support

/// A framework or a loose library that a bundle carries.
struct Framework: Sendable {
    private static let maxNameLength = 255

    let name: String
    let version: String?
    /// The hosts of the framework's URLs, sorted by name. URLs inside sentences are left out.
    let hosts: [String]

    /// The bundle's frameworks, sorted by name. The Swift runtime is left out.
    static func all(in bundle: AppBundle) -> [Framework] {
        var filesByName: [Bytes: [BundleFile]] = [:]
        for file in bundle.files where !file.isSwiftRuntime {
            guard let place = PlaceInFramework(file.innerPath) else { continue }
            filesByName[place.name, default: []].append(file)
        }
        return filesByName.sorted(by: \.key).map { name, files in
            Framework(name: name.text, files: files.filter { file in !file.facts.isEmpty }.sorted(by: \.path))
        }
    }

    private init(name: String, files: [BundleFile]) {
        self.name = name.truncated(to: Self.maxNameLength)
        version = files.compactMap { file in file.facts[FrameworkVersion.self] }.first?.text
        let references = files.flatMap { file in file.facts[FileEvidence.self]?.references ?? [] }
        let urls = references.filter { url in url.isURL && (url.urlContext > .prose || url.hasUnclearBounds) }
        hosts = Set(urls.map(\.host)).sorted().map(\.name)
    }

    /// "Kit 5.8.1".
    var title: String { [name, version].compactMap(\.self).joined(separator: " ") }
}

extension Framework: JSONRepresentable {
    var json: JSON { JSON(["name": name, "version": version.orNull, "hosts": hosts]) }
}
