import Bundles
import RuleEngine
import Support

func checkResourcesModified(_ context: SigningContext) -> [Observation] {
    let changes = context.signing.changedResources
    guard let first = changes.first else { return [] }
    let counts = changes.grouped(by: \.kind).map { group in "\(group.members.count) \(group.key.rawValue)" }

    let evidence = changes.map { change in
        Evidence.remark("\(change.kind.rawValue): \(context.bundle.innerPath(of: change.file))", file: change.file)
    }
    let message: Message = "The bundle's files do not match its signature: \(counts.listed())."
    return [Observation(location: .file(first.file), message: message, evidence: evidence)]
}
