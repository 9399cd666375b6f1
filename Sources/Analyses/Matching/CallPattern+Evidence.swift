import CallSites
import CheckedBytes
import Support

/// Writes a call as evidence. A baseline compares these texts, so they must not change between releases.
extension CallPattern {
    private static let maxLiteralLength = 120

    /// "setValidatesDomainName: NO", "SSLSetProtocolVersionMin(0x4, which is TLS 1.0)" or "key = false".
    func text(of call: CallMatch) -> String {
        let (api, name) = (call.calls.api, call.calls.shownName)
        if api == .method { return name }
        if api == .string { return passingValues(of: 0, in: call).text }
        // What a receiver came from is a part of the rule, and not of the call.
        let shown = arguments(of: api).filter { index in
            switch api.signature.parameters[index].name {
            case Parameter.receiverName: call.invocation.arguments[index].contains(where: \.isConstant)
            case "key": api != .dictionaryEntry
            default: true
            }
        }
        // A setter has only its value. Other functions need the names of their arguments.
        let isLabelled = keys.isEmpty && api.signature.settingKeys.isEmpty && !API.isSelector(name)
        let texts = shown.map { index in
            let (parameter, values) = (api.signature.parameters[index], passingValues(of: index, in: call))
            guard !isLabelled else { return "\(parameter.name): \(values.text)" }
            return values.map { value in text(of: value, as: parameter, to: api) }.uniqued().joined(separator: " or ")
        }
        let list = texts.joined(separator: ", ")
        if !keys.isEmpty { return texts.isEmpty ? name : "\(name) = \(list)" }
        if API.isSelector(name) { return texts.isEmpty ? name : "\(name) \(list)" }
        return extent == .location ? name : "\(name)(\(list))"
    }

    /// The values of one argument for which the call matches, or may match.
    func passingValues(of index: Int, in call: CallMatch) -> [ShownValue] {
        let api = call.calls.api
        let passing = call.invocation.arguments[index].filter { value in
            var arguments = call.invocation.arguments
            arguments[index] = [value]
            return outcomes(for: arguments, to: api).contains(Outcomes(call.truth))
        }
        let isSecret = call.calls.isSecret(argumentAt: index, among: call.invocation.arguments)
        let test = conditions.test(ofArgumentAt: index, to: api)
        return passing.map { value in
            let part = relevantPart(of: test.sources(of: value).first ?? value, keys: test.entryKeys, to: api)
            return ShownValue(part, of: api.signature.parameters[index], isSecret: isSecret)
        }
    }

    /// Of a dictionary, the entries with these keys. Of a long string literal, the part that the clause names.
    private func relevantPart(of value: ArgumentValue, keys: [String], to api: API) -> ArgumentValue {
        switch value {
        case .dictionary(let entries, _) where !keys.isEmpty:
            let tested = keys.uniqued().compactMap { key in entries.first { entry in entry.key == key } }
            return .dictionary(tested, isComplete: tested.count == entries.count)
        case .text(let text, _) where api == .string && text.count > Self.maxLiteralLength:
            return .text(Bytes("…\(part(in: text) ?? "")".utf8), isWhole: false)
        default:
            return value
        }
    }

    private func text(of value: ShownValue, as parameter: Parameter, to api: API) -> String {
        switch value {
        case .number(let number, _, let label?):
            "0x\(String(number, radix: 16)), which is \(label)"
        case .number(let number, _, _) where parameter.kind == .bool && !api.selectors.isEmpty:
            number == 0 ? "NO" : "YES"
        case .number(let number, _, _) where parameter.kind == .bool || (!keys.isEmpty && (0...1).contains(number)):
            number == 0 ? "false" : "true"
        case .result where parameter.kind.isInteger:
            ShownValue.unknown.text
        default:
            value.text
        }
    }
}
