import RuleEngine

func checkWebContentUnprotected(_ context: PolicyContext) -> [Observation] {
    guard let key = context.policy.webContent.ifTrue else { return [] }
    let message: Message = """
        \(Key.webContent) lets web views use plain HTTP and weak TLS with any host that has no domain exception, on \
        \(context.spanOfFineGrainedKeys).
        """
    return [Observation(key: key, granting: .webContent, message: message)]
}
