import CallSites
import Support

/// All the values that one argument of a listed call can have.
package struct ListedArgument {
    package let name: String?
    /// Numbers come first, in rising order.
    package let values: [ShownValue]
    /// False if anything else may arrive.
    package let isComplete: Bool

    /// Without `self` and `_cmd`.
    static func all(of calls: FunctionCalls, in invocations: [Invocation]) -> [ListedArgument] {
        let signature = calls.api.signature
        let count = invocations.map(\.arguments.count).max() ?? 0
        return (0..<count).compactMap { index in
            let parameter = signature.isKnown ? signature.parameters[index] : nil
            guard parameter?.name != Parameter.receiverName else { return nil }
            let values = invocations.flatMap { invocation in
                index < invocation.arguments.count ? invocation.arguments[index] : [.unknown]
            }
            let isSecret = invocations.contains { invocation in
                calls.isSecret(argumentAt: index, among: invocation.arguments)
            }
            let shown = values.map { value in ShownValue(value, of: parameter, isSecret: isSecret) }
            return ListedArgument(
                name: parameter?.name,
                values: shown.uniqued().sorted(by: \.text).sorted(by: { value in value.number ?? .max }),
                isComplete: values.allSatisfy(\.isConstant))
        }
    }

    /// "algorithm: kCCAlgorithmAES or ?".
    package var text: String {
        let known = values.filter { value in value != .unknown }
        let all = (known + (known.count < values.count ? [.unknown] : [])).text
        return name.map { name in "\(name): \(all)" } ?? all
    }
}

extension ShownValue {
    fileprivate var number: Int? {
        if case .number(let number, _, _) = self { number } else { nil }
    }
}
