import CallTracing
import Endpoints
import Strings

/// What a call means to the network rules. To watch one more API, add its name to a row of `rows`.
enum CallOfInterest {
    /// Where a call takes a string.
    enum TextArgument {
        /// A C string or an `NSString`, in that register.
        case object(Int)
        /// The same, if the receiver is a new URL, since other classes share the selector.
        case objectForNewURL(Int)
        case swiftString(Int)
        /// The register points to a Swift string, as it does for an existential.
        case pointerToSwiftString(Int)
        /// The value of `CURLOPT_URL`.
        case curlOption
    }

    /// Where a call takes the keys and the values of a dictionary.
    enum Entries {
        case one(key: Int, value: Int)
        case arrays(keys: Int, values: Int, count: Int)
        /// Values and keys in turn, from x2 and then from the stack.
        case valuesAndKeys
        /// Somewhere among the arguments of one of Swift's dictionary routines, which the compiler specialises at will.
        case swift
    }

    // Trust.
    case setsValidation(offWhen: Bool, isUnderATS: Bool)
    case makesLaxEvaluator, namesLaxEvaluator, allocates
    case fillsDictionary(Entries)
    /// A key that code only reads, and that shows which dictionaries matter.
    case validationKey
    /// A library turns the system's validation off when it is given pins to check in its place.
    case getsPinsOfLibrary
    case makesTrustCredential
    /// It changes what an evaluation accepts.
    case loosensTrust, setsTrustExceptions, copiesTrustExceptions, setsTrustPolicies
    case evaluatesTrust, evaluatesTrustWithResult

    // A challenge.
    case getsPartOfChallenge, getsServerTrust, getsAuthenticationMethod, getsFailureCount
    case usesCredential, declinesChallenge

    case setsTLSVersion(TLSSetting.Bound, of: TLSInterface, TLSNumbering)
    case loadsURL(TextArgument)

    // Network.framework.
    case makesPlainParameters, makesParametersWithTLSOptions, makesParametersWithTLSBlock
    case makesTLSOptions, editsProtocolStack
    case makesHost, makesPort, namesPort(Int), makesEndpoint
    case connects(endpoint: Int, port: Int?, parameters: Int)
    case listens

    // Sockets.
    case resolves(service: Int?)
    case opensSocket, connectsSocket

    static let table = CallTable(rows.map(\.value))
    /// Alamofire's class that accepts any certificate, for apps that link the library statically.
    static let laxEvaluatorClasses: [StaticString] = [
        "_TtC9Alamofire22DisabledTrustEvaluator", "_TtC9Alamofire17DisabledEvaluator",
    ]
    static let validationKeyName: StaticString = "kCFStreamSSLValidatesCertificateChain"

    init(row: Int) {
        self = Self.rows[row].key
    }

    /// Whether a function is worth tracing for this call alone. The others only matter on the way to such a call.
    var isLead: Bool {
        switch self {
        case .setsValidation, .makesLaxEvaluator, .namesLaxEvaluator, .validationKey, .makesTrustCredential,
            .loosensTrust, .setsTrustExceptions, .setsTLSVersion, .connects:
            true
        default:
            false
        }
    }

    private static let rows: KeyValuePairs<CallOfInterest, [CallName]> = [
        .setsValidation(offWhen: true, isUnderATS: true): [.message("setAllowInvalidCertificates:")],
        .setsValidation(offWhen: false, isUnderATS: true): [.message("setValidatesDomainName:")],
        .setsValidation(offWhen: false, isUnderATS: false): [.message("setValidatesSecureCertificate:")],
        .makesLaxEvaluator: [
            .function("$s9Alamofire22DisabledTrustEvaluatorCACycfC"),
            .function("$s9Alamofire17DisabledEvaluatorCACycfC"),
        ],
        .namesLaxEvaluator: [
            .function("$s9Alamofire22DisabledTrustEvaluatorCMa"), .function("$s9Alamofire17DisabledEvaluatorCMa"),
        ],
        .allocates: [
            .function("swift_allocObject"), .function("swift_initStackObject"), .function("swift_initStaticObject"),
        ],
        .validationKey: [.function(validationKeyName)],
        .fillsDictionary(.one(key: 3, value: 2)): [
            .message("setObject:forKey:"), .message("setValue:forKey:"), .message("setObject:forKeyedSubscript:"),
            .message("dictionaryWithObject:forKey:"),
        ],
        .fillsDictionary(.one(key: 1, value: 2)): [
            .function("CFDictionarySetValue"), .function("CFDictionaryAddValue"),
        ],
        .fillsDictionary(.arrays(keys: 3, values: 2, count: 4)): [
            .message("dictionaryWithObjects:forKeys:count:"), .message("initWithObjects:forKeys:count:"),
        ],
        .fillsDictionary(.arrays(keys: 1, values: 2, count: 3)): [.function("CFDictionaryCreate")],
        .fillsDictionary(.valuesAndKeys): [
            .message("dictionaryWithObjectsAndKeys:"), .message("initWithObjectsAndKeys:"),
        ],
        .fillsDictionary(.swift): [.function("$sSD*")],
        .getsPinsOfLibrary: [
            // SocketRocket, and its copies in Firebase and React Native.
            .message("SR_SSLPinnedCertificates"), .message("FSR_SSLPinnedCertificates"),
            .message("RCTSR_SSLPinnedCertificates"),
        ],

        .makesTrustCredential: [.message("credentialForTrust:"), .message("initWithTrust:")],
        .loosensTrust: [.function("SecTrustSetAnchorCertificates"), .message("setAllowsAnyHTTPSCertificate:forHost:")],
        .setsTrustExceptions: [.function("SecTrustSetExceptions")],
        .copiesTrustExceptions: [.function("SecTrustCopyExceptions")],
        .setsTrustPolicies: [.function("SecTrustSetPolicies"), .function("SecTrustSetVerifyDate")],
        .evaluatesTrust: [.function("SecTrustEvaluateWithError")],
        .evaluatesTrustWithResult: [.function("SecTrustEvaluate")],

        .getsPartOfChallenge: [.message("protectionSpace"), .message("sender")],
        .getsServerTrust: [.message("serverTrust")],
        .getsAuthenticationMethod: [.message("authenticationMethod")],
        .getsFailureCount: [.message("previousFailureCount")],
        .usesCredential: [.message("useCredential:forAuthenticationChallenge:")],
        .declinesChallenge: [
            .message("cancelAuthenticationChallenge:"), .message("performDefaultHandlingForAuthenticationChallenge:"),
            .message("continueWithoutCredentialForAuthenticationChallenge:"),
            .message("rejectProtectionSpaceAndContinueWithChallenge:"),
        ],

        .setsTLSVersion(.minimum, of: .urlSession, .wire): [.message("setTLSMinimumSupportedProtocolVersion:")],
        .setsTLSVersion(.maximum, of: .urlSession, .wire): [.message("setTLSMaximumSupportedProtocolVersion:")],
        .setsTLSVersion(.minimum, of: .urlSession, .secureTransport): [.message("setTLSMinimumSupportedProtocol:")],
        .setsTLSVersion(.maximum, of: .urlSession, .secureTransport): [.message("setTLSMaximumSupportedProtocol:")],
        .setsTLSVersion(.minimum, of: .network, .wire): [
            .function("sec_protocol_options_set_min_tls_protocol_version")
        ],
        .setsTLSVersion(.maximum, of: .network, .wire): [
            .function("sec_protocol_options_set_max_tls_protocol_version")
        ],
        .setsTLSVersion(.minimum, of: .network, .secureTransport): [
            .function("sec_protocol_options_set_tls_min_version")
        ],
        .setsTLSVersion(.maximum, of: .network, .secureTransport): [
            .function("sec_protocol_options_set_tls_max_version")
        ],
        .setsTLSVersion(.minimum, of: .secureTransport, .secureTransport): [.function("SSLSetProtocolVersionMin")],
        .setsTLSVersion(.maximum, of: .secureTransport, .secureTransport): [.function("SSLSetProtocolVersionMax")],

        .loadsURL(.object(2)): [
            .message("URLWithString:*"), .message("componentsWithString:"),
            // AFNetworking.
            .message("GET:*"), .message("HEAD:*"), .message("POST:*"), .message("PUT:*"), .message("PATCH:*"),
            .message("DELETE:*"),
        ],
        .loadsURL(.object(3)): [
            .message("requestWithMethod:URLString:*"), .message("multipartFormRequestWithMethod:URLString:*"),
            .message("dataTaskWithHTTPMethod:URLString:*"),
        ],
        .loadsURL(.objectForNewURL(2)): [.message("initWithString:*")],
        .loadsURL(.object(1)): [.function("CFURLCreateWithString")],
        .loadsURL(.curlOption): [.function("curl_easy_setopt")],
        .loadsURL(.swiftString(0)): [
            .function("$s10Foundation3URLV6string*"), .function("$s10Foundation13URLComponentsV6stringACSg*"),
        ],
        // Before Swift 4.1, a string's first word points to its characters.
        .loadsURL(.object(0)): [
            .function("_T010Foundation3URLVACSgSS6string_tcfC"), .function("_TFV10Foundation3URLCfT6stringSS_GSqS0__"),
        ],
        .loadsURL(.pointerToSwiftString(0)): [
            .function("$s9Alamofire7SessionC7request_6method*"), .function("$s9Alamofire7request_6method*"),
        ],

        .makesPlainParameters: [
            .function("$s7Network12NWParametersC3tcpACvgZ"), .function("$s7Network12NWParametersC3udpACvgZ"),
        ],
        .makesParametersWithTLSOptions: [
            .function("$s7Network12NWParametersC3tls3tcp*"), .function("$s7Network12NWParametersC4dtls3udp*"),
        ],
        .makesParametersWithTLSBlock: [
            .function("nw_parameters_create_secure_tcp"), .function("nw_parameters_create_secure_udp"),
        ],
        .makesTLSOptions: [.function("$s7Network13NWProtocolTLSC7OptionsCAEycf*"), .function("nw_tls_create_options")],
        .editsProtocolStack: [
            .function("$s7Network12NWParametersC20defaultProtocolStack*"),
            .function("nw_parameters_copy_default_protocol_stack"),
        ],
        .makesHost: [
            .function("$s7Network10NWEndpointO4HostO13stringLiteralAESS_tcfC"),
            .function("$s7Network10NWEndpointO4HostOyAESScfC"),
        ],
        .makesPort: [
            .function("$s7Network10NWEndpointO4PortV14integerLiteral*"),
            .function("$s7Network10NWEndpointO4PortV8rawValueAESg*"),
        ],
        .namesPort(80): [.function("$s7Network10NWEndpointO4PortV4httpAEvgZ")],
        .namesPort(443): [.function("$s7Network10NWEndpointO4PortV5httpsAEvgZ")],
        .makesEndpoint: [.function("nw_endpoint_create_host")],
        .connects(endpoint: 0, port: nil, parameters: 1): [
            .function("nw_connection_create"), .function("$s7Network12NWConnectionC2to5using*"),
        ],
        .connects(endpoint: 0, port: 1, parameters: 2): [.function("$s7Network12NWConnectionC4host4port5using*")],
        .listens: [
            .function("nw_listener_create*"), .function("$s7Network10NWListenerC*"),
            .function("$s7Network9NWBrowserC*"),
        ],

        .resolves(service: 1): [.function("getaddrinfo")],
        .resolves(service: nil): [.function("gethostbyname"), .function("gethostbyname2")],
        .opensSocket: [.function("socket")],
        .connectsSocket: [.function("connect"), .function("connect$*")],
    ]
}
