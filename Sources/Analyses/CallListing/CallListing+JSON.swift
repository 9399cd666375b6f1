import Bundles
import CallSites
import Support

extension CallListing: JSONRepresentable {
    package var json: JSON {
        JSON([
            "schemaVersion": 1,
            "calls": items,
            "namesWithoutCalls": unexplained.map { name, file in JSON(["name": name, "file": file]) },
            "callsNotFollowed": unfollowed,
        ])
    }
}

extension CallListing.Item: JSONRepresentable {
    package var json: JSON {
        JSON([
            "api": api, "file": file, "function": function?.json ?? .null, "address": "0x" + String(address, radix: 16),
            "arguments": arguments, "callers": callers,
            "source": source.map { line in JSON(["file": line.file, "line": line.lineNumber]) },
        ])
    }
}

extension ListedArgument: JSONRepresentable {
    package var json: JSON {
        let origins = values.compactMap { value -> String? in
            if case .result(let call) = value { call } else { nil }
        }
        return JSON([
            "name": name, "values": values.compactMap(\.constant), "complete": isComplete, "resultOf": origins,
        ])
    }
}

extension ShownValue {
    /// Nil if the value itself is not known.
    fileprivate var constant: JSON? {
        switch self {
        case .unknown, .result: nil
        case .null: .null
        case .number(let number, _, _): number.json
        case .text(let text), .name(let text): text.json
        case .dictionary(let entries, _):
            .object(
                entries.map { entry in JSON.Member(key: entry.key, value: .array(entry.values.compactMap(\.constant))) }
            )
        }
    }
}
