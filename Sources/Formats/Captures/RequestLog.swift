import Support

/// The requests of a capture, and the errors and warnings from reading its entries.
struct RequestLog {
    private(set) var requests: [CapturedRequest] = []
    var errors: [InputError] = []
    var warnings: [InputError] = []

    /// Adds an entry that is in HAR format.
    mutating func add(_ json: JSON, number: Int, line: Int) {
        guard let url = json["request"]?["url"]?.string, !url.isEmpty else {
            errors.append(InputError("entry \(number) has no request.url", line: line))
            return
        }
        var entry = ArchiveEntry(json)
        requests.append(entry.request(to: url, number: number, line: line))
        if !entry.oddMembers.isEmpty {
            let members = entry.oddMembers.uniqued().listed()
            warnings.append(InputError("entry \(number) counts without its malformed \(members)", line: line))
        }
    }
}
