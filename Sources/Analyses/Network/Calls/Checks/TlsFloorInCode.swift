import Endpoints
import RuleEngine
import Strings

func checkTlsFloorInCode(_ context: CallContext) -> [Observation] {
    var evidenceItems: [Evidence] = []
    var topics: Set<Topic> = []
    for interface in TLSInterface.allCases {
        let unknownMinimum = TLSSetting(bound: .minimum, interface: interface)
        let open = context.openQuestions(about: unknownMinimum)
        evidenceItems += open
        if !open.isEmpty { topics.insert(unknownMinimum.topic) }
    }
    let message: Message = "The code sets its own minimum TLS version. The call does not show which."
    guard var observation = Observation(toRead: evidenceItems, message: message, confidence: .medium) else { return [] }
    observation.topics = topics
    return [observation]
}

extension CallContext {
    fileprivate func openQuestions(about unknown: TLSSetting) -> [Evidence] {
        openQuestions(about: .tlsFloor(unknown.interface)) { event in
            event == .setsTLSVersion(unknown)
        } explainsIndicator: { file in
            file.calls.contains { call in
                guard case .setsTLSVersion(let setting) = call.event else { return false }
                return setting.bound == unknown.bound && setting.interface == unknown.interface
            }
        }
    }
}
