import Cryptography
import Redaction
import Support

extension Certificate {
    /// How Apple starts the common name of a developer, which goes on with the developer's own name.
    private static let developerPrefixes = [
        "Apple Development:", "Apple Distribution:", "iPhone Developer:", "iPhone Distribution:", "iOS Developer:",
        "iOS Distribution:", "Mac Developer:", "Developer ID ", "3rd Party Mac Developer ", "Safari Developer:",
    ]
    /// The attributes that are about a person in any certificate.
    private static let personalAttributes: Set = ["emailAddress", "GN", "SN", "initials", "pseudonym", "street"]
    /// A name with one of these words is not a person's.
    private static let wordsOfOrganisations: Set = [
        "ca", "root", "authority", "certificate", "certification", "trust", "inc", "ltd", "llc", "gmbh", "co", "corp",
        "corporation", "limited", "server", "services", "security", "group", "signing", "intermediate", "issuing",
        "test",
    ]

    /// The subject without the names of people. The name of a server or of an authority stays.
    var shownSubject: String {
        // OpenSSL escapes the slashes within a value.
        let parts = subject.replacing("\\/", with: "\0").components(separatedBy: "/").dropFirst()
        let attributes = parts.map { part in
            let key = part.components(separatedBy: "=")[0]
            return (key: key, value: String(part.dropFirst(key.count + 1)).replacing("\0", with: "/"))
        }
        let commonName = attributes.last { attribute in attribute.key == "CN" }?.value ?? ""
        let isDevelopers = Self.developerPrefixes.contains(where: commonName.hasPrefix)
        // Apple also names the developer as the organisation of a push or a pass certificate.
        let isPersonal =
            isDevelopers || serverUsage == .excluded
            || commonName.hasPrefix("Apple ") && commonName.contains(ascii: ":")
            || Self.isNamedLikePerson(commonName)
        return attributes.map { key, value in
            var shown = value
            if key == "CN", isDevelopers {
                shown = "\(value.components(separatedBy: ":")[0]): \(URLMask.mask)"
            } else if Self.personalAttributes.contains(key) || (isPersonal && Self.mayNamePerson(key, value)) {
                shown = URLMask.mask
            }
            return "/\(key)=\(shown)"
        }.joined()
    }

    private static func mayNamePerson(_ key: String, _ value: String) -> Bool {
        key == "O" || (["CN", "OU", "UID"].contains(key) && isNamedLikePerson(value))
    }

    /// Two to four words of letters, or a name outside ASCII, which OpenSSL writes as `\xC3\xA9`.
    private static func isNamedLikePerson(_ name: String) -> Bool {
        let words = name.lowercased().split { character in " ,.".contains(character) }.map(String.init)
        guard !words.contains(where: wordsOfOrganisations.contains) else { return false }
        let areLetters = words.allSatisfy { word in
            word.allSatisfy { character in character.isLetter || "-'".contains(character) }
        }
        return name.contains("\\x") || (name.contains(ascii: " ") && (2...4).contains(words.count) && areLetters)
    }
}
