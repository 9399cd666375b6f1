/// A value that can appear in a JSON report.
package protocol JSONRepresentable {
    var json: JSON { get }
}

extension JSON: JSONRepresentable {
    package var json: JSON { self }
}

extension String: JSONRepresentable {
    package var json: JSON { .string(self) }
}

extension Bool: JSONRepresentable {
    package var json: JSON { .boolean(self) }
}

extension Int: JSONRepresentable {
    package var json: JSON { .number(Double(self)) }
}

extension Array: JSONRepresentable where Element: JSONRepresentable {
    // In generic code, a key path would be built anew for each element.
    package var json: JSON { .array(map { element in element.json }) }
}

extension Optional where Wrapped: JSONRepresentable {
    /// For a member that is written as `null` when it has no value, rather than left out.
    package var orNull: JSON { self?.json ?? .null }
}
