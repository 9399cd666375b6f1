import CheckedBytes
import Redaction
import Support

extension FunctionCalls {
    /// Parts of the name of a function whose arguments are not known, and that may take a key.
    private static let wordsOfCryptography = ["crypt", "cipher", "hmac", "key", "passw", "secret"]

    /// Whether the call's name, an argument's name or a dictionary's key announces that the argument is a secret.
    package func isSecret(argumentAt index: Int, among arguments: [Argument]) -> Bool {
        let parameters = api.signature.parameters
        if api.signature.isKnown, CredentialName.matches(parameters[index].name) { return true }
        guard api != .dictionaryEntry else { return ShownValue.namesSecret(name) }
        guard API.isSelector(name) else {
            return !api.signature.isKnown
                && Self.wordsOfCryptography.contains { word in
                    Bytes(name.lowercased().utf8).firstIndex(of: Bytes(word.utf8)) != nil
                }
        }
        let labels = (api.signature.isKnown ? [""] : []) + name.components(separatedBy: ":")
        func label(_ position: Int) -> String { position < labels.count ? labels[position] : "" }
        return ShownValue.namesSecret(label(index))
            || (label(index + 1).hasPrefix("for")
                && arguments.dropFirst(index + 1).prefix(1).joined().compactMap(\.string).contains(
                    where: ShownValue.namesSecret))
    }
}
