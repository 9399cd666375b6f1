import Support

extension Limit {
    static let secrets = Limit(
        20_000_000,
        "it is over the limit of the search for secrets: 4,000 keys and tokens, or 20,000,000 places that start like one"
    )
}

extension Budget {
    /// The raw value is the cost.
    enum SecretWork: Int {
        /// Checking an offset that starts like a secret.
        case looking = 1
        /// Decoding or parsing a key, or recording a token.
        case examining = 5_000
        /// Loading an elliptic-curve key, for which OpenSSL may have to compute the public point.
        case loadingCurve = 25_000
    }

    /// Whether the work may be done.
    func spend(on work: SecretWork) -> Bool { spend(work.rawValue) }
}
