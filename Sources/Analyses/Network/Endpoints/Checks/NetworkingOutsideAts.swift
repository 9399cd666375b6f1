import RuleEngine
import Strings

func checkNetworkingOutsideAts(_ context: EndpointContext) -> [Observation] {
    Stack.allCases.flatMap { stack in
        context.observe(
            .stack(stack),
            subject: stack.rawValue,
            topics: stack.topics,
            // Sockets are also used for many things other than web traffic.
            confidence: stack == .sockets ? .low : .medium,
            message: """
                The code uses \(name: stack.rawValue), which ATS does not govern, so http:// URLs loaded that way are \
                not blocked.
                """)
    }
}
