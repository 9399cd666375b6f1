/// The version of NIAP's Functional Package for TLS that an app requires of its servers. It only ever tightens ATS.
package enum NIAPVersion: String, Sendable {
    /// In a domain exception, this undoes the global setting.
    case exempt = "none"
    case fcp21 = "FCP_v2.1"
    case recommended
}
