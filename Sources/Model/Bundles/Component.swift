import CheckedBytes
import Support

/// A framework, a library or an SDK that a bundle holds.
package struct Component: Sendable {
    package enum Linkage: String, Sendable {
        case dynamic, `static`
    }

    package let name: String
    package let linkage: Linkage
    /// Nil unless the bytes state it.
    package var version: String?
    /// A package URL without a version. Nil if it is not known where the component comes from.
    package var packageURL: String?
    /// The hosts of a framework's URLs, sorted by name. URLs inside sentences are left out.
    package var hosts: [String] = []

    package init(name: String, linkage: Linkage) {
        self.name = name
        self.linkage = linkage
    }

    /// "Kit 5.8.1".
    package var title: String { [name, version].compactMap(\.self).joined(separator: " ") }
}

extension Component: JSONRepresentable {
    package var json: JSON {
        JSON(["name": name, "version": version.orNull, "linkage": linkage.rawValue, "purl": packageURL, "hosts": hosts])
    }
}

extension AppBundle {
    /// Sorted by name. Empty unless a report asked for them.
    package var components: [Component] {
        get { facts[[Component].self] ?? [] }
        set { facts[[Component].self] = newValue }
    }
}

extension Inspection {
    /// Those of all its bundles, each once.
    package var components: [Component] {
        bundles.flatMap(\.components).uniqued(by: \.name).sorted { left, right in left.name.precedes(right.name) }
    }
}
