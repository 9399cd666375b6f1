import CheckedBytes
import Support

/// Recognises e-mail addresses, phone numbers and the identifiers of devices.
enum PersonalData {
    /// A national phone number has this many digits at the least, and an IMEI has 15. A date has eight.
    private static let minDigits = 9
    private static let minDigitsAfterPlus = 7
    private static let minAnnouncedLength = 5
    /// A path segment that follows one of these identifies a person or a device.
    private static let announcements: Set = [
        "device", "devices", "deviceid", "imei", "meid", "imsi", "iccid", "udid", "uuid", "idfa", "idfv", "serial",
        "mac",
        "phone", "phones", "mobile", "msisdn", "tel",
    ]

    /// Whether a segment of a URL's path holds any. `previous` is the segment before it.
    static func isInSegment(_ written: String, after previous: String) -> Bool {
        guard written.utf8.count >= minAnnouncedLength else { return false }
        let segment = Bytes(written.utf8).percentDecoded.percentDecoded
        if segment.indices.contains(where: { offset in startOfEmail(around: offset, in: segment) != nil }) {
            return true
        }
        guard segment.contains(where: \.isDigit) else { return false }
        let name = previous.lowercased().filter(\.isLetter)
        if announcements.contains(name), !segment.contains("."), segment.count(where: \.isDigit) >= 3 { return true }
        return holdsLongNumber(segment) || isHardwareAddress(segment)
    }

    /// The text without the part before the `@` of each address. Nil if there is none.
    static func maskingEmail(in text: Bytes) -> String? {
        var result = ""
        var shownUpTo = 0
        var next = 0
        while let atSign = text.firstIndex(of: "@", from: next) {
            next = atSign + 1
            // A user's home folder may be named so, and a report must point at the real file.
            let isFolder = text.slice(from: next).first { byte in !byte.isInDomain } == UInt8(ascii: "/")
            guard let start = startOfEmail(around: atSign, in: text), !isFolder || text.byte(at: start - 1) == "="
            else {
                continue
            }
            result += text.slice(from: shownUpTo, to: start).text + URLMask.mask
            shownUpTo = atSign
        }
        return shownUpTo == 0 ? nil : result + text.slice(from: shownUpTo).text
    }

    /// Nil unless the byte is the `@` of an address. That of `logo@2x.png` or `kit@1.2.0` is not.
    private static func startOfEmail(around atSign: Int, in text: Bytes) -> Int? {
        guard text[atSign] == "@", text.byte(at: atSign - 1) != "%" else { return nil }
        let before = text.slice(to: atSign).reversed().prefix { byte in byte.isInDomain || byte.isAny(of: "_+%'") }
        let rest = text.slice(from: atSign + 1)
        let labels = rest.prefix(while: \.isInDomain).split(separator: UInt8(ascii: "."))
        let isImageScale = rest.byte(at: 0).isDigit && rest.byte(at: 1) == "x" && !rest.byte(at: 2).isLetter
        let hasTopLevelName = labels.dropFirst().contains { label in label.count >= 2 && label.allSatisfy(\.isLetter) }
        let isVersion = labels.first?.allSatisfy(\.isDigit) == true && labels.count > 2
        guard !before.isEmpty, hasTopLevelName, !isImageScale, !isVersion else { return nil }
        return atSign - before.count
    }

    private static func holdsLongNumber(_ segment: Bytes) -> Bool {
        // As in the App Store's links.
        if segment.starts(with: "id"), segment.slice(from: 2).allSatisfy(\.isDigit) { return false }
        return segment.split { byte in !byte.isDigit && !byte.isAny(of: "+-. ()") }.contains { number in
            // Four numbers with dots are an address or a version.
            let isDotted = number.split(separator: UInt8(ascii: ".")).count == 4 && number.first != UInt8(ascii: "+")
            let needed = number.first == UInt8(ascii: "+") ? minDigitsAfterPlus : minDigits
            return !isDotted && number.count(where: \.isDigit) >= needed
        }
    }

    /// As in `a4:83:e7:12:34:56`.
    private static func isHardwareAddress(_ segment: Bytes) -> Bool {
        let pairs = segment.split { byte in byte.isAny(of: ":-") }
        return pairs.count == 6
            && pairs.allSatisfy { pair in pair.count == 2 && pair.allSatisfy { byte in byte.hexValue != nil } }
    }
}

extension UInt8 {
    fileprivate var isInDomain: Bool { isAlphanumeric || self == "." || self == "-" || !isASCII }
}
