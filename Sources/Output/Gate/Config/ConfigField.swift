import Hosts
import Support

/// A config value with its name and line number, so that errors can point to it.
struct ConfigField {
    /// The maximum number of choices to list in an error. Only the list of rule ids is longer.
    private static let maxChoicesListed = 10

    let name: String
    let value: JSON
    let line: Int?

    func issue(_ message: String) -> InputError { InputError(message, line: line) }

    func fields() throws(InputError) -> [ConfigField] {
        guard let members = value.members else { throw issue("\(name) must be an object: { ... }") }
        for copies in members.grouped(by: \.key) where copies.members.count > 1 {
            throw InputError("\"\(copies.key)\" appears twice", line: copies.members[1].line)
        }
        return members.map { member in ConfigField(name: member.key, value: member.value, line: member.line) }
    }

    /// `noun` says what the names are, for the message about an unknown one.
    func fields(among known: [String], called noun: String) throws(InputError) -> [ConfigField] {
        let fields = try fields()
        for field in fields where !known.contains(field.name) {
            throw field.issue("unknown \(noun) \"\(field.name)\"." + Self.hint(for: field.name, among: known))
        }
        return fields
    }

    /// The fields by name, without those that are null.
    func givenFields(among known: [String]) throws(InputError) -> [String: ConfigField] {
        try fields(among: known, called: "key").filter { field in field.value != .null }.keyed(by: \.name)
    }

    func items() throws(InputError) -> [ConfigField] {
        guard let elements = value.elements else { throw issue("\(name) must be an array: [ ... ]") }
        return elements.map { element in
            ConfigField(name: "each item of \(name)", value: element, line: element.members?.first?.line ?? line)
        }
    }

    func text() throws(InputError) -> String {
        guard let text = value.string else { throw issue("\(name) must be a string") }
        return text
    }

    func flag() throws(InputError) -> Bool {
        guard let flag = value.boolean else { throw issue("\(name) must be true or false, without quotes") }
        return flag
    }

    func choice(among known: [String]) throws(InputError) -> String {
        let text = try text()
        guard known.contains(text) else { throw unexpected(text, among: known) }
        return text
    }

    func choice<Choice: RawRepresentable<String> & CaseIterable>(of type: Choice.Type) throws(InputError) -> Choice {
        let text = try text()
        guard let choice = Choice(rawValue: text) else {
            throw unexpected(text, among: Choice.allCases.map(\.rawValue))
        }
        return choice
    }

    func day() throws(InputError) -> Day {
        let text = try text()
        guard let day = Day(text) else {
            throw issue("\(name) is \"\(text)\", but must be a day written as YYYY-MM-DD")
        }
        return day
    }

    func host() throws(InputError) -> Host {
        let text = try text()
        guard let host = DomainPattern(key: text.lowercased(), isSource: false).host, !text.hasSuffix(".") else {
            throw issue("\"\(text)\" must be a plain host name, without scheme, port or wildcard")
        }
        return host
    }

    private func unexpected(_ text: String, among known: [String]) -> InputError {
        issue("\(name) cannot be \"\(text)\"." + Self.hint(for: text, among: known))
    }

    private static func hint(for text: String, among known: [String]) -> String {
        let nearest = text.suggestion(among: known)
        guard nearest.isEmpty else { return nearest }
        guard known.count <= maxChoicesListed else { return " `ipa-audit rules` lists the rules." }
        return " Use \(known.listed(limit: maxChoicesListed, conjunction: "or"))."
    }
}
