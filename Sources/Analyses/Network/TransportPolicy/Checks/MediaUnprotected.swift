import RuleEngine

func checkMediaUnprotected(_ context: PolicyContext) -> [Observation] {
    guard let key = context.policy.media.ifTrue else { return [] }
    let message: Message = """
        \(Key.media) lets AVFoundation load media over plain HTTP and weak TLS from any host that has no domain \
        exception, on \(context.spanOfFineGrainedKeys).
        """
    return [Observation(key: key, granting: .media, message: message)]
}
