/// What the analyses have learnt about a file, a bundle or an input: at most one value of each type.
///
/// Each analysis stores its facts under its own types, so the model does not depend on any analysis.
package struct Facts: Sendable {
    private var values: [ObjectIdentifier: any Sendable] = [:]

    package init() {}

    package var isEmpty: Bool { values.isEmpty }

    package subscript<Value: Sendable>(type: Value.Type) -> Value? {
        get { values[ObjectIdentifier(type)].flatMap { value in value as? Value } }
        set { values[ObjectIdentifier(type)] = newValue }
    }
}
