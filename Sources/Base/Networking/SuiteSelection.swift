/// The cipher suites to offer for TLS 1.2 and earlier. TLS 1.3 has its own suites.
///
/// Each name is OpenSSL's, for one suite (`AES128-SHA`) or for a family (`kRSA`).
package struct SuiteSelection: Sendable {
    /// The most preferred comes first.
    private let included: [String]
    /// Left out, even where a family in `included` has them.
    private let excluded: [String]

    package init(including included: [String], excluding excluded: [String]) {
        self.included = included
        self.excluded = excluded
    }

    /// In the syntax of OpenSSL's cipher lists.
    var cipherList: String {
        let exclusions = excluded.map { name in "!" + name }
        let terms = included + exclusions + ["@SECLEVEL=\(TLSClient.securityLevel)"]
        return terms.joined(separator: ":")
    }
}
