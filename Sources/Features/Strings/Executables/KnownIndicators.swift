import Support

extension IndicatorTable {
    /// Names that start with `_$s` are Swift's mangled ones.
    static let symbols = IndicatorTable([
        .webView: [
            .exact("_OBJC_CLASS_$_WKWebView"),
            .exact("_OBJC_CLASS_$_UIWebView"),
            .exact("_OBJC_CLASS_$_WebView"),
            .prefix("_$s15_WebKit_SwiftUI"),
            .prefix("_$s6WebKit0A4PageC"),
        ],
        .media: [
            .prefix("_OBJC_CLASS_$_AVPlayer"),
            .exact("_OBJC_CLASS_$_AVQueuePlayer"),
            .exact("_OBJC_CLASS_$_AVURLAsset"),
            .exact("_OBJC_CLASS_$_AVAsset"),
            .exact("_OBJC_CLASS_$_AVAssetDownloadURLSession"),
            .prefix("_OBJC_CLASS_$_MPMoviePlayer"),
            .prefix("_$s5AVKit11VideoPlayerV"),
            .prefix("_$s14_AVKit_SwiftUI"),
        ],
        .customTrust: [
            .exact("_SecTrustSetExceptions"),
            .exact("_SecTrustSetAnchorCertificates"),
        ],
        .tlsFloor(.network): [
            .exact("_sec_protocol_options_set_min_tls_protocol_version"),
            .exact("_sec_protocol_options_set_tls_min_version"),
        ],
        .tlsFloor(.secureTransport): [.exact("_SSLSetProtocolVersionMin")],
        .pinning(.trustKit): [.exact("_OBJC_CLASS_$_TrustKit"), .exact("_OBJC_CLASS_$_TSKPinningValidator")],
        .pinning(.alamofire): [
            .prefix("_$s9Alamofire32PinnedCertificatesTrustEvaluatorC"),
            .prefix("_$s9Alamofire24PublicKeysTrustEvaluatorC"),
        ],
        .stack(.network): [
            .exact("_nw_connection_create"),
            .prefix("_$s7Network12NWConnectionC"),
        ],
        .stack(.streams): [
            .exact("_CFStreamCreatePairWithSocketToHost"),
            .exact("_CFStreamCreatePairWithSocketToCFHost"),
            .exact("_CFReadStreamCreateForHTTPRequest"),
            .exact("_CFReadStreamCreateForStreamedHTTPRequest"),
        ],
        .stack(.secureTransport): [.exact("_SSLCreateContext")],
        .stack(.curl): [.exact("_curl_easy_setopt")],
        .stack(.openSSL): [.prefix("_SSL_CTX_")],
        .stack(.mbedTLS): [.prefix("_mbedtls_ssl_")],
        .stack(.grpc): [.prefix("_grpc_")],
        .stack(.cronet): [.prefix("_Cronet_"), .exact("_OBJC_CLASS_$_Cronet")],
        .stack(.flutter): [
            .exact("_kDartIsolateSnapshotData"),
            .exact("_OBJC_CLASS_$_FlutterAppDelegate"),
            .exact("_OBJC_CLASS_$_FlutterEngine"),
        ],
        .stack(.xamarin): [.exact("_xamarin_main"), .exact("_xamarin_initialize")],
        .stack(.safariView): [.exact("_OBJC_CLASS_$_SFSafariViewController")],
        .urlSession: [.prefix("_OBJC_CLASS_$_NSURLSession"), .exact("_OBJC_CLASS_$_NSURLConnection")],
        .socket: [.exact("_socket")],
        .connect: [.exact("_connect"), .prefix("_connect$"), .exact("_connectx")],
    ])

    static let selectors = IndicatorTable([
        .customTrust: [
            .exact("credentialForTrust:"),
            .exact("initWithTrust:"),
            .exact("setAllowsAnyHTTPSCertificate:forHost:"),
        ],
        .tlsFloor(.urlSession): [
            .exact("setTLSMinimumSupportedProtocolVersion:"),
            .exact("setTLSMinimumSupportedProtocol:"),
        ],
        .pinning(.trustKit): [.exact("setPinningValidatorCallback:")],
    ])
}

/// Text that gives away a library linked statically and stripped, or a class that is looked up by name.
struct IndicatorString: Sendable {
    static let all = [
        IndicatorString(text: "WKWebView\0", indicator: .webView),
        IndicatorString(text: "UIWebView\0", indicator: .webView),
        IndicatorString(text: "libcurl/", indicator: .stack(.curl)),
        // OpenSSL before 1.1 names the file without its folder.
        IndicatorString(text: "ssl_lib.c", indicator: .stack(.openSSL)),
        IndicatorString(text: "grpc-accept-encoding", indicator: .stack(.grpc)),
    ]

    /// It ends with a NUL if it must end a string.
    let text: StaticString
    let indicator: APIIndicator

    /// The text as reports show it.
    var symbol: String { text.description.components(separatedBy: "\0")[0] }
}
