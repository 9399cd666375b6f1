import Redaction
import Support

/// A difference between two releases that is not a finding, and so fails no gate. Its text comes from the app.
package struct Change: Hashable, Sendable {
    /// Reports list the kinds in this order.
    package enum Kind: String, CaseIterable, Sendable {
        case component, host, permission, entitlement, urlScheme
        /// A host that no longer has to meet NIAP's package for TLS.
        case niapExemption
    }

    package enum Direction: String, Sendable {
        case added, removed, changed
    }

    package let kind: Kind
    package let name: String
    package let direction: Direction
    /// Such as a version.
    package let before: String?
    package let after: String?

    package init(_ kind: Kind, _ name: String, _ direction: Direction, before: String? = nil, after: String? = nil) {
        self.kind = kind
        self.name = name
        self.direction = direction
        self.before = before
        self.after = after
    }
}

extension Change: JSONRepresentable {
    package var json: JSON {
        JSON([
            "kind": kind.rawValue, "name": name, "change": direction.rawValue, "before": before.orNull,
            "after": after.orNull,
        ])
    }
}

/// The things of one kind that a bundle has, as its JSON records them.
package struct TrackedItems: Sendable {
    package struct Item: Sendable {
        package let name: String
        package let value: String?
        /// Whether it is only seen where all the code could be read, so that its absence elsewhere means nothing.
        package let needsCode: Bool

        /// An earlier release may have masked less.
        package init(_ name: String, value: String? = nil, needsCode: Bool = false) {
            self.name = name.masked
            self.value = value?.masked
            self.needsCode = needsCode
        }
    }

    package let kind: Change.Kind
    package let items: [Item]
    /// Whether all the code was read for them.
    package let coversCode: Bool

    package init(_ kind: Change.Kind, _ items: [Item], coversCode: Bool = true) {
        self.kind = kind
        self.items = items
        self.coversCode = coversCode
    }
}
