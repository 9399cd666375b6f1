import CheckedBytes
import Files
import Support

/// A recording of network traffic: a HAR file, a Burp XML export or an App Privacy Report. The format is detected from
/// the content.
package struct Capture: Sendable {
    private static let sizeLimit = Int.gibibyte
    private static let unknownFormat = InputError("not a HAR file, a Burp XML export or an App Privacy Report")
    /// A HAR file has its `log` key within this many bytes of its start.
    private static let headSize = 256

    /// Its name in reports.
    package let file: String
    /// In file order. An App Privacy Report has none.
    package let requests: [CapturedRequest]
    /// Nil for the other formats, which do not say what app made a request.
    package let privacyReport: PrivacyReport?
    /// The entries that could not be read. The others still count.
    package let errors: [InputError]
    /// The entries that were read only in part.
    package let warnings: [InputError]

    /// Whether every request is attributed to the audited app, so that only one app may be audited with this capture.
    package var belongsToOneApp: Bool { privacyReport == nil }

    package init(path: Path) throws(InputError) {
        try self.init(content: try File.contents(of: path, limit: Self.sizeLimit), file: path.name)
    }

    package init(content: Bytes, file: String) throws(InputError) {
        self.file = file
        do {
            let text = try TextEncoding.utf8(ofFile: content)
            privacyReport = PrivacyReport(text)
            let log = privacyReport == nil ? try Self.requests(in: text, file: file) : RequestLog()
            requests = log.requests
            errors = (privacyReport?.errors ?? log.errors).map { error in error.located(in: file) }
            warnings = log.warnings.map { warning in warning.located(in: file) }
        } catch {
            throw error.located(in: file)
        }
    }

    private static func requests(in text: Bytes, file: String) throws(InputError) -> RequestLog {
        if let log = try BurpExport.read(text) { return log }

        var syntaxError: InputError?
        do {
            if let log = try HTTPArchive.read(text) { return log }
        } catch {
            syntaxError = error
        }
        throw refusal(of: text, file: file, syntaxError: syntaxError)
    }

    /// The error for a file that cannot be read as a capture. A JSON syntax error is reported only if the file looks
    /// like JSON.
    private static func refusal(of text: Bytes, file: String, syntaxError: InputError?) -> InputError {
        let head = text.trimmed.slice(to: headSize)
        let isObject = head.starts(with: "{")
        if isObject, head.contains(#""log""#) {
            return syntaxError ?? InputError("not a HAR file: it has no log.entries")
        }
        if let foreign = ForeignCapture(text, file: file) { return foreign.error }
        guard let syntaxError, isObject || head.isEmpty else { return unknownFormat }
        return InputError("\(unknownFormat.message): \(syntaxError.message)", line: syntaxError.line)
    }
}
