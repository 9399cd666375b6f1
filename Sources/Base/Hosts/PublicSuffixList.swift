import CPSL

/// The list of domains under which anyone can register a name, as it is built into libpsl.
enum PublicSuffixList {
    /// Whether the domain is a suffix of any kind: a registry's, a company's such as `cloudfront.net`, or a single
    /// label that the list does not know.
    static func contains(_ domain: String) -> Bool {
        psl_is_public_suffix2(psl_builtin(), domain, PSL_TYPE_ANY) != 0
    }

    /// Whether the domain is in the ICANN section of the list.
    static func containsRegistry(_ domain: String) -> Bool {
        psl_is_public_suffix2(psl_builtin(), domain, PSL_TYPE_ICANN | PSL_TYPE_NO_STAR_RULE) != 0
    }
}
