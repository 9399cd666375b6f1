extension Collection<String> {
    /// "a, b and c", or "a, b and 3 more" past `limit`.
    @inlinable package func listed(limit: Int = 8, conjunction: String = "and") -> String {
        var items = Array(prefix(limit))
        if count > limit {
            items.append("\(count - limit) more")
        }
        guard let last = items.popLast() else { return "" }
        if items.isEmpty { return last }
        return "\(items.joined(separator: ", ")) \(conjunction) \(last)"
    }
}

extension Int {
    /// "1 host", "2 hosts". Give `plural` for a noun that does not just take an "s".
    package func counting(_ noun: String, plural: String? = nil) -> String {
        if self == 1 { return "1 \(noun)" }
        return "\(self) \(plural ?? noun + "s")"
    }
}
