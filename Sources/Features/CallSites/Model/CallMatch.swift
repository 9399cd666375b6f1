import Support

/// A call that passes a test, or may pass it, in the function that supplies the deciding arguments.
package struct CallMatch: Sendable {
    /// From the function that holds the call up to the one that the match belongs to.
    package let chain: [FunctionCalls]
    package let invocation: Invocation
    /// Yes or unknown.
    package let truth: Truth
    /// Whether the function can also end without the call, or make it with arguments that do not pass.
    package fileprivate(set) var isConditional: Bool
    /// Whether some unknown option picks between this call and one whose arguments do not pass.
    package fileprivate(set) var hasAlternative = false

    package var calls: FunctionCalls { chain[chain.count - 1] }
}

extension FunctionCalls {
    /// A function that offers this many constants, two of which pass, only translates its caller's choice.
    private static let minChoicesOfTranslation = 3

    /// The calls that pass the test, or may. Where the result depends on the callers, each of them is judged apart.
    /// A setting that is always overwritten does not count.
    /// With `blamingCallers`, an option that a parameter picks belongs to the callers that pick it.
    package func matches(blamingCallers: Bool = false, _ test: ([Argument]) -> Outcomes) -> [CallMatch] {
        matches(test, below: [], blamingCallers: blamingCallers)
    }

    /// Itself and all its callers.
    package var flattened: [FunctionCalls] { [self] + callers.flatMap(\.flattened) }

    private func matches(_ test: ([Argument]) -> Outcomes, below: [FunctionCalls], blamingCallers: Bool) -> [CallMatch]
    {
        let chain = below + [self]
        let live = invocations.filter { invocation in !invocation.isOverwritten }
        let judged = hidingTranslation(in: live, by: test).map { invocation in (invocation, test(invocation.arguments))
        }
        let alwaysPasses = isAlwaysCalled && judged.allSatisfy { _, outcomes in outcomes == [.yes] }
        let ofCallers = Dictionary(
            grouping: callers.flatMap { caller in caller.matches(test, below: chain, blamingCallers: blamingCallers) },
            by: \.invocation.site)

        var matches: [CallMatch] = []
        var openSites: [UInt64] = []
        for (invocation, outcomes) in judged {
            if outcomes.contains(.yes) {
                let isConditional = !alwaysPasses && (invocation.isConditional || outcomes != [.yes])
                let match = CallMatch(
                    chain: chain, invocation: invocation, truth: .yes, isConditional: isConditional,
                    hasAlternative: isConditional && judged.contains { _, outcomes in outcomes != [.yes] })
                matches += settling(match, by: ofCallers[invocation.site, default: []], blamingCallers: blamingCallers)
            }
            guard outcomes.contains(.unknown) else { continue }
            if invocation.dependsOnCallers { openSites.append(invocation.site) }
            if !invocation.dependsOnCallers || hasUnknownCallers {
                matches.append(
                    CallMatch(
                        chain: chain, invocation: invocation, truth: .unknown, isConditional: invocation.isConditional))
            }
        }
        let own = Set(matches.filter { match in match.truth == .yes }.map(\.invocation.arguments))
        let inherited = openSites.uniqued().flatMap { site in ofCallers[site, default: []] }
        return matches + inherited.filter { match in !own.contains(match.invocation.arguments) }
    }

    /// A parameter may decide a condition or an exception. Then one caller can make the match certain, and all can rule it out.
    private func settling(_ match: CallMatch, by ofCallers: [CallMatch], blamingCallers: Bool) -> [CallMatch] {
        guard match.invocation.dependsOnCallers else { return [match] }
        let passing = ofCallers.filter { other in other.truth == .yes }
        guard !ofCallers.isEmpty || hasUnknownCallers else { return [] }
        if blamingCallers, match.hasAlternative, !passing.isEmpty { return passing }
        var settled = match
        settled.isConditional = match.isConditional && passing.allSatisfy(\.isConditional)
        settled.hasAlternative = match.hasAlternative && passing.allSatisfy(\.hasAlternative)
        return [settled]
    }

    /// A socket library maps each version of TLS that it offers to a constant. The old ones are not its own choice.
    private func hidingTranslation(in invocations: [Invocation], by test: ([Argument]) -> Outcomes) -> [Invocation] {
        let numbers = api.signature.parameters.indices.filter { index in
            api.signature.parameters[index].constants != nil
        }
        guard numbers.count == 1, let index = numbers.first, api.signature.settingKeys == [0],
            let first = invocations.first
        else { return invocations }
        let choices = invocations.flatMap { invocation in invocation.arguments[index] }.filter(\.isConstant).uniqued()
        let passing = choices.count { choice in test(first.replacing(index, with: [choice]).arguments) == [.yes] }
        let isForced = invocations.contains { each in !each.isConditional && test(each.arguments) == [.yes] }
        guard choices.count >= Self.minChoicesOfTranslation, passing > 1, passing < choices.count, !isForced else {
            return invocations
        }
        return invocations.map { invocation in invocation.replacing(index, with: [.unknown]) }
    }
}

extension Invocation {
    fileprivate func replacing(_ index: Int, with argument: Argument) -> Invocation {
        var changed = arguments
        changed[index] = argument
        return Invocation(
            site: site, address: address, arguments: changed, isConditional: isConditional,
            isOverwritten: isOverwritten,
            dependsOnCallers: dependsOnCallers)
    }
}
