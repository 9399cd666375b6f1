import CallSites
import Support

/// Writes a call as evidence. A baseline compares these texts, so they must not change between releases.
extension CallPattern {
    /// "setValidatesDomainName: NO", "SSLSetProtocolVersionMin(0x4, which is TLS 1.0)" or "key = false".
    func text(of call: CallMatch) -> String {
        let (api, name) = (call.calls.api, call.calls.shownName)
        let texts = arguments(of: api).map { index in
            passingValues(of: index, in: call).map { value in
                text(of: value, as: api.signature.parameters[index], to: api)
            }
            .uniqued().joined(separator: " or ")
        }
        let list = texts.joined(separator: ", ")
        guard keys.isEmpty, !API.isSelector(name) else {
            return texts.isEmpty ? name : name + (keys.isEmpty ? " " : " = ") + list
        }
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
        return passing.map { value in ShownValue(value, of: api.signature.parameters[index], isSecret: isSecret) }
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
