import RuleEngine

extension Topic {
    package static let cleartext = Topic("cleartext")
    /// An old TLS version, or no forward secrecy.
    package static let weakTls = Topic("weak-tls")
    package static let unpinned = Topic("unpinned")
}
