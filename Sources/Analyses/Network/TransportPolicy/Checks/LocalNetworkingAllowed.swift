import RuleEngine

func checkLocalNetworkingAllowed(_ context: PolicyContext) -> [Observation] {
    guard let key = context.policy.localNetworking.ifTrue else { return [] }
    let message: Message = """
        \(Key.localNetworking) turns ATS off for local hosts (unqualified names, *.local and private addresses), on \
        \(context.spanOfFineGrainedKeys). Public hosts are not affected.
        """
    return [Observation(key: key, granting: .localHost, message: message)]
}
