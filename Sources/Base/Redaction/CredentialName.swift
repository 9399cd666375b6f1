import CheckedBytes
import Support

/// Tells whether a field or a header is named like a password or a token, by whole words in any case style.
package enum CredentialName {
    /// Real field names are never longer than this.
    private static let maxNameLength = 100

    /// A name that ends in one of these words is a credential's.
    private static let nouns: Set = [
        "password", "passwords", "passwd", "pwd", "passphrase", "passcode", "secret", "token", "tokens", "jwt", "otp",
        "bearer", "credential", "credentials", "authorization", "jsessionid", "phpsessid",
    ]
    /// These words count only alone or after one of `owners`: `boarding_pass` is not a password.
    private static let weakNouns: Set = ["pass", "pw", "auth"]
    private static let owners: Set = ["user", "login", "admin", "account", "new", "old", "current", "confirm", "x"]
    /// Two words that name a credential together, and that are often written as one.
    private static let compounds: Set = [
        "apikey", "accesskey", "secretkey", "privatekey", "authkey", "sessionkey", "subscriptionkey", "sessionid",
        "accesstoken", "authtoken", "apitoken", "idtoken", "refreshtoken", "sessiontoken", "usertoken", "logintoken",
        "clientsecret", "appsecret", "apisecret", "userpass", "userpwd", "newpwd", "oldpwd", "loginpwd", "password",
    ]
    /// Trailing words that only say in which form the credential is sent, as in `password_md5` and
    /// `password_confirmation`.
    private static let forms: Set = [
        "hash", "md", "sha", "base", "enc", "encrypted", "plain", "value", "string", "str", "confirm", "confirmation",
        "again", "repeat", "new", "old",
    ]
    /// These words mark a field as a pagination or stream position, or as a Boolean, as in `page_token` and
    /// `has_password`.
    private static let harmlessWords: Set = [
        "page", "paging", "pagination", "next", "prev", "previous", "continuation", "cursor", "sync", "playback",
        "max", "is", "has", "show", "remember",
    ]

    package static func matches(_ name: String) -> Bool {
        guard name.utf8.count <= maxNameLength else { return false }
        var words = words(in: name)
        while let last = words.last, forms.contains(last) { words.removeLast() }
        guard let last = words.popLast() else { return false }

        let before = words.last
        if let before, harmlessWords.contains(before) { return false }
        if weakNouns.contains(last) { return before.map(owners.contains) ?? true }
        if nouns.contains(last) || last.hasSuffix("password") || last.hasSuffix("passwd") { return true }
        if compounds.contains(last) { return true }
        guard let before, compounds.contains(before + last) else { return false }
        return !words.contains(where: harmlessWords.contains)
    }

    /// The words of a name, in lower case and without digits: `x`, `api` and `key` for `X-APIKey2`.
    private static func words(in name: String) -> [String] {
        let text = Bytes(name.utf8)
        var words: [String] = []
        var start = 0
        for offset in 0...text.count {
            let isLetter = text.byte(at: offset).isLetter
            guard !isLetter || text.startsCamelCaseWord(at: offset) else { continue }
            if offset > start { words.append(text.slice(from: start, to: offset).text.lowercased()) }
            start = isLetter ? offset : offset + 1
        }
        return words
    }
}

extension Bytes {
    /// Whether a camel-case word starts at the offset, as at the `K` of `apiKey` and of `APIKey`.
    func startsCamelCaseWord(at offset: Int) -> Bool {
        guard byte(at: offset).isUppercase else { return false }
        let previous = byte(at: offset - 1)
        return previous.isLowercase || (previous.isUppercase && byte(at: offset + 1).isLowercase)
    }
}
