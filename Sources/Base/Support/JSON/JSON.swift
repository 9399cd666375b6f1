/// A JSON value whose objects keep their key order, so that reports are reproducible byte for byte.
package enum JSON: Sendable, Equatable {
    case null
    case boolean(Bool)
    case number(Double)
    case string(String)
    /// A string that the user wrote, which is not masked when it is written.
    case verbatim(String)
    case array([JSON])
    case object([Member])

    /// A key of an object, with its value.
    package struct Member: Sendable, Equatable {
        package var key: String
        package var value: JSON
        /// The key's line, where the value was read from a file.
        package var line: Int?

        package init(key: String, value: JSON, line: Int? = nil) {
            self.key = key
            self.value = value
            self.line = line
        }
    }

    /// The members of an object, written as a dictionary literal. `KeyValuePairs` would do, but its generic code is slow.
    package struct Members: ExpressibleByDictionaryLiteral {
        fileprivate var present: [Member] = []

        package init(dictionaryLiteral members: (String, (any JSONRepresentable)?)...) {
            present.reserveCapacity(members.count)
            for index in members.indices {
                if let value = members[index].1?.json { present.append(Member(key: members[index].0, value: value)) }
            }
        }
    }

    /// An object without the members whose value is nil. Write `JSON.null` for a member that must stay.
    package init(_ members: Members) {
        self = .object(members.present)
    }
}

/// Each of these is nil for a value of another type.
extension JSON {
    /// The value of an object's member. If a key is duplicated, the last value wins.
    package subscript(key: String) -> JSON? {
        let member = members?.last { member in member.key == key }
        return member?.value
    }

    package var members: [Member]? {
        guard case .object(let members) = self else { return nil }
        return members
    }

    package var elements: [JSON]? {
        guard case .array(let elements) = self else { return nil }
        return elements
    }

    package var string: String? {
        switch self {
        case .string(let text), .verbatim(let text): text
        default: nil
        }
    }

    package var boolean: Bool? {
        guard case .boolean(let flag) = self else { return nil }
        return flag
    }

    /// Nil also for a number that is not whole.
    package var integer: Int? {
        guard case .number(let number) = self else { return nil }
        return Int(exactly: number)
    }
}
