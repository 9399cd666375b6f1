import Redaction
import Support

extension StoredFinding {
    /// The fields, at any depth, that hold one key or URL of the app.
    private static let nameFields: Set = ["subject", "keyPath", "text"]
    /// The fields that may quote such names within a sentence.
    private static let sentenceFields: Set = ["message", "fix"]
    private static let wordSeparators: Set<Character> = [" ", "\""]

    /// Fit to be repeated in a report. The release that wrote the baseline may have masked less than this one.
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
        // The subject goes first and whole, since it may hold a space.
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
