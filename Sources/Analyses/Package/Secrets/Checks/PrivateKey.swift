import RuleEngine
import Support

/// The library that has published each key of published-keys.txt, by the key's subject.
private let publishers: [String: String] = {
    var publishers: [String: String] = [:]
    var library: String?
    for line in String(decoding: PackageResources.published_keys_txt, as: UTF8.self).components(separatedBy: "\n") {
        if line.hasPrefix("# ") {
            library = String(line.dropFirst(2))
        } else {
            publishers[line] = publishers[line] ?? library
        }
    }
    return publishers
}()

extension Topic {
    package static let keyInCode = Topic("key-in-code")
}

func checkPrivateKey(_ context: SecretContext) -> [Observation] {
    context.leaks.filter { leak in leak.secret.kind != .token }.map { leak in
        let publisher = publishers[leak.secret.subject]
        var message: Message = "The \(name: leak.secret.subject) ships in the app."
        if let publisher {
            message.append("It is a test key that \(publisher) publishes, and is harmless unless the app uses it.")
        } else if leak.secret.kind == .lockedKey {
            message.append("It may be protected by a password, so check whether the app contains that password too.")
        }
        var observation = Observation(
            subject: leak.secret.subject, location: leak.places[0], message: message,
            confidence: publisher == nil ? .high : .low, evidence: leak.evidence)
        if leak.isInCode { observation.topics = [.keyInCode] }
        return observation
    }
}
