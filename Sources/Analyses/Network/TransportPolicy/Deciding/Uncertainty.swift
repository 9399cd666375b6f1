/// Something about a decision that is not known for sure.
package enum Uncertainty: Hashable, Sendable {
    // Uncertainty about whether a domain exception matches.
    case keyIsBuildVariable(entry: String)
    case keyIsNotLowerCaseASCII(entry: String)
    case subdomainsIsNoBoolean(entry: String)
    case subdomainIsSeveralLabelsDeep
    case hostIsNotASCII

    // Uncertainty about what a key does.
    case invalidValue(key: String)
    case mayCancelArbitraryLoads(key: String)
    case localHostsMayStayOpen
    case webViewMayIgnorePins

    // Uncertainty about which of several decisions applies.
    case severalKeysNameHost
    case severalPolicies

    package var sentence: String {
        switch self {
        case .keyIsBuildVariable(let entry):
            "\(entry) is a build variable, whose value is only known in the built app."
        case .keyIsNotLowerCaseASCII(let entry):
            "\(entry) is not lower-case ASCII, so it may match nothing."
        case .subdomainsIsNoBoolean(let entry):
            "\(Key.subdomains) of \(entry) is not a Boolean, so iOS may ignore it."
        case .subdomainIsSeveralLabelsDeep:
            """
            In Apple's source code, \(Key.subdomains) covers subdomains at any depth, but Apple's documentation says \
            one level.
            """
        case .hostIsNotASCII:
            "A device asks for this name in Punycode, so ask about that form too."
        case .invalidValue(let key):
            "\(key) holds an invalid value, which ATS may ignore."
        case .mayCancelArbitraryLoads(let key):
            "\(key) may make the system ignore \(Key.arbitraryLoads), but this audit assumes that it does not."
        case .localHostsMayStayOpen:
            """
            \(Key.localNetworking) set to false makes ATS apply to local hosts in Apple's published source code, which \
            a device may not follow.
            """
        case .webViewMayIgnorePins:
            "WKWebView is reported to ignore pins on iOS 14 to 15.4."
        case .severalKeysNameHost:
            "Several keys name this host."
        case .severalPolicies:
            "The bundle has more than one policy, or a duplicate key. This answer is for the least safe case."
        }
    }
}
