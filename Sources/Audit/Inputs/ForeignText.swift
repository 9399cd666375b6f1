import CheckedBytes
import Support

/// Identifies text that did not parse as a plist, in order to give a more useful error than the parser's.
enum ForeignText {
    private static let headSize = 4 * Int.kibibyte
    private static let directives: [StaticString] = ["if", "else", "elif", "endif", "define", "include", "import"]
    private static let failedDownload = "if it was downloaded, check the address and the sign-in, and download it again"

    /// Nil if there is no better error than the parser's.
    static func error(for content: Bytes, named name: String) -> InputError? {
        let text = Bytes(TextEncoding.normalized(content))
        let head = text.slice(from: text.firstIndex { byte in !byte.isSpace } ?? 0).slice(to: headSize)
        let substitute = AppSubstitute(name: Bytes(name.utf8))

        if head.startsIgnoringCase(with: "<!doctype html") || head.startsIgnoringCase(with: "<html") {
            return InputError("it is an HTML page, not a zip or a plist; \(failedDownload)")
        }
        if head.starts(with: "<"), !head.contains("<plist"), let message = message(forXML: head) {
            return InputError(message)
        }
        if substitute == .expoProject || (isJSON(head) && head.contains("\"expo\"")) {
            return InputError("it is \(AppSubstitute.expoProject.advice)")
        }
        if isJSON(head) {
            return InputError(
                "it is JSON, not a zip or a plist; convert a plist with `plutil -convert xml1`, or, \(failedDownload)")
        }
        guard text.contains("<key>") || substitute == .sourcePlist, let directive = firstDirective(in: text) else {
            return nil
        }
        return InputError(
            "the plist has preprocessor lines, so its keys depend on the build; audit the built app or its Info.plist",
            line: LineCounter.line(at: directive, in: text))
    }

    private static func message(forXML head: Bytes) -> String? {
        if head.contains("<Workspace") || head.contains("<Scheme") {
            return "it is part of \(AppSubstitute.xcodeProject.advice)"
        }
        if head.contains("<manifest") { return "it is part of \(AppSubstitute.androidApp.advice)" }
        if head.contains("<widget") {
            return "it is a Cordova config; audit the built .ipa, or the Info.plist in platforms/ios"
        }
        if head.contains("<Error>") { return "it is a server's error message, not a zip or a plist; \(failedDownload)" }
        return nil
    }

    /// JSON follows a quoted key with a colon, and OpenStep with an equals sign.
    private static func isJSON(_ head: Bytes) -> Bool {
        if head.starts(with: "[") { return true }
        guard head.starts(with: "{"), let keyStart = head.firstIndex(of: "\""),
            let keyEnd = head.firstIndex(of: "\"", from: keyStart + 1)
        else { return false }
        return head.slice(from: keyEnd + 1).first { byte in !byte.isSpace } == UInt8(ascii: ":")
    }

    /// The offset of the first line that starts with `#if` or the like.
    private static func firstDirective(in text: Bytes) -> Int? {
        var start = 0
        while let mark = text.firstIndex(of: "#", from: start) {
            start = mark + 1
            let before = text.slice(to: mark).last { byte in !byte.isAny(of: " \t") }
            guard before?.isAny(of: "\r\n") ?? true else { continue }
            let word = text.slice(from: text[start...].firstIndex { byte in !byte.isAny(of: " \t") } ?? start)
            if directives.contains(where: { directive in word.starts(with: directive) }) { return mark }
        }
        return nil
    }
}
