import Redaction
import Support

extension StoredFinding {
    /// The fields, at any depth, that hold one key or URL of the app.
    private static let nameFields: Set = ["subject", "keyPath", "text"]
    /// The fields that may quote such names within a sentence.
    private static let sentenceFields: Set = ["message", "fix"]
    private static let wordSeparators: Set<Character> = [" ", "\""]

    /// A copy with secrets masked, for use in a report. The version that wrote the baseline may have masked less.
    package var masked: StoredFinding {
        var masked = self
        masked.json = masking(json, in: "")
        return masked
    }

    private func masking(_ value: JSON, in field: String) -> JSON {
        switch value {
        case .object(let members):
            .object(
                members.map { member in JSON.Member(key: member.key, value: masking(member.value, in: member.key)) })
        case .array(let elements):
            .array(elements.map { element in masking(element, in: field) })
        case .string(let name) where Self.nameFields.contains(field):
            .string(URLMask.maskedIfURL(name))
        case .string(let sentence) where Self.sentenceFields.contains(field):
            .string(masking(sentence: sentence))
        default:
            value
        }
    }

    private func masking(sentence: String) -> String {
        var sentence = sentence
        // Replace the whole subject first: it may contain a space, and the loop below masks word by word.
        if let written = json["subject"]?.string, let masked = key.subject, written != masked {
            sentence = sentence.replacing(written, with: masked)
        }

        var result = ""
        var word = ""
        for character in sentence {
            if Self.wordSeparators.contains(character) {
                result += URLMask.maskedIfURL(word) + String(character)
                word = ""
            } else {
                word.append(character)
            }
        }
        return result + URLMask.maskedIfURL(word)
    }
}
