/// Something that a bundle has and its baseline did not. It is not a finding, so it never fails the gate.
package struct Addition: Hashable, Sendable {
    /// Such as "permission".
    package let kind: String
    /// This text comes from the app, so reporters must escape it.
    package let name: String

    package init(kind: String, name: String) {
        self.kind = kind
        self.name = name
    }
}
