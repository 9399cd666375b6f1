# The third-party SDKs that a scan recognises. Each key is an SDK's name as its users know it, normally the name of its
# pod. Code that matches nothing here counts as the app's own, so a gap only adds noise, while a marker or prefix that
# is too wide can hide a finding. Take every name from the SDK's source or from a real binary.
#
# Names
#   purl               The package URL, without a version.
#   pods               Other pods that are this SDK. The SDK's own name always counts.
#   frameworks         Other dynamic frameworks or libraries, without a suffix, that are wholly this SDK. Its name, pods
#                      and modules always count. Never list one that holds the app's code, as App and UnityFramework do.
#
# Exact markers. Any one of them proves that the SDK is there, and so does the class PodsDummy_<pod>, in which
# CocoaPods writes "_" for each character of the pod's name that is not a letter or a digit.
#   classes            Objective-C classes that the SDK defines, and that no app or other SDK would. Their methods
#                      belong to the SDK, whatever its prefixes say.
#   modules            Swift modules. All their functions belong to the SDK.
#   types              Top-level Swift types, as Module.Type, for a module whose name an app might use too. Once the
#                      type is found, the whole module belongs to the SDK.
#   bundles            Resource bundles, without ".bundle".
#   symbols            C functions that the SDK defines, without the leading underscore. Stripping hides most of them.
#   strings            Whole C string literals, of 12 characters or more, that only this library holds.
#
# Ownership. These count only once an exact marker is found.
#   class-prefixes     Matched against the names of classes and categories, ignoring leading underscores. A prefix must
#                      be the whole name, or be followed by a capital letter or an underscore. The longest one wins.
#                      Developers borrow an SDK's prefix for their own wrappers and plugins (AFNetworkTool,
#                      RCTCalendarModule, WXApiManager), which is why some lists are long and none has two letters.
#   function-prefixes  Plain prefixes of C functions, without the leading underscore, and C++ namespaces, as "realm::".
#   domains            Domains that only a closed SDK itself calls, never a public API that an app might call.
#
# Other facts
#   version            How a C string literal that states the version starts. {version} is digits and dots, with an
#                      optional letter.

# HTTP
AFNetworking:
  purl: pkg:cocoapods/AFNetworking
  classes: [AFURLSessionManager, AFSecurityPolicy, AFURLConnectionOperation]
  class-prefixes: [AFURL, AFHTTPSessionManager, AFHTTPRequestOperation, AFHTTPRequestSerializer,
    AFHTTPResponseSerializer, AFHTTPBodyPart, AFSecurityPolicy, AFJSON, AFXML, AFPropertyList, AFImage,
    AFNetworkReachabilityManager, AFNetworkActivityIndicatorManager, AFAutoPurgingImageCache, AFCachedImage,
    AFCompoundResponseSerializer, AFMultipartBodyStream, AFQueryStringPair, AFStreamingMultipartFormData,
    AFActivityIndicatorView, AFRefreshControl]
Alamofire:
  purl: pkg:cocoapods/Alamofire
  modules: [Alamofire]
AlamofireImage:
  purl: pkg:cocoapods/AlamofireImage
  modules: [AlamofireImage]
AlamofireNetworkActivityIndicator:
  purl: pkg:cocoapods/AlamofireNetworkActivityIndicator
  modules: [AlamofireNetworkActivityIndicator]
Moya:
  purl: pkg:cocoapods/Moya
  types: [Moya.MoyaProvider, Moya.MoyaError]
Apollo:
  purl: pkg:cocoapods/Apollo
  types: [Apollo.ApolloStore]
ASIHTTPRequest:
  purl: pkg:cocoapods/ASIHTTPRequest
  classes: [ASIHTTPRequest]
  class-prefixes: [ASIHTTPRequest, ASIFormDataRequest, ASINetworkQueue, ASIDownloadCache, ASIInputStream,
    ASIDataCompressor, ASIDataDecompressor, ASIAuthenticationDialog]
YTKNetwork:
  purl: pkg:cocoapods/YTKNetwork
  classes: [YTKNetworkAgent, YTKBaseRequest]
  class-prefixes: [YTKBaseRequest, YTKBatchRequest, YTKCacheMetadata, YTKChainRequest, YTKNetwork, YTKRequest]
GTMSessionFetcher:
  purl: pkg:cocoapods/GTMSessionFetcher
  classes: [GTMSessionFetcher, GTMSessionFetcherService]
  class-prefixes: [GTMSession, GTMGatherInputStream, GTMMIMEDocument, GTMReadMonitorInputStream,
    GTMStandardUserAgentProvider, GTMUserAgentStringProvider]
GoogleAPIClientForREST:
  purl: pkg:cocoapods/GoogleAPIClientForREST
  classes: [GTLRService, GTLRQuery]
  class-prefixes: [GTLR]
curl:
  purl: pkg:generic/curl
  frameworks: [libcurl]
  symbols: [curl_easy_init]
  strings: ["A libcurl function was given a bad argument"]
  function-prefixes: [curl_easy_, curl_multi_, curl_share_, curl_global_, curl_slist_, curl_mime_, curl_url, Curl_]
  version: ["libcurl/{version}"]
Reachability:
  pods: [ReachabilitySwift]
  modules: [ReachabilitySwift]
  types: [Reachability.Reachability]
  bundles: [ReachabilitySwift]
TrustKit:
  purl: pkg:cocoapods/TrustKit
  classes: [TrustKit, TSKPinningValidator, TSKBackgroundReporter]
  class-prefixes: [TSKBackgroundReporter, TSKNSURLConnectionDelegateProxy, TSKNSURLSessionDelegateProxy,
    TSKPinFailureReport, TSKPinningValidator, TSKReportsRateLimiter, TSKSPKIHashCache]
SwiftNIO:
  purl: pkg:swift/github.com/apple/swift-nio
  modules: [NIOCore, NIOPosix, NIOHTTP1, NIOConcurrencyHelpers]
  bundles: [swift-nio_NIOPosix]
SwiftNIOSSL:
  purl: pkg:swift/github.com/apple/swift-nio-ssl
  modules: [NIOSSL]
  bundles: [swift-nio-ssl_NIOSSL]
gRPC:
  purl: pkg:cocoapods/gRPC-Core
  pods: [gRPC-Core, gRPC-C++]
  frameworks: [grpc, grpcpp]
  bundles: [gRPCCertificates-Cpp, gRPC_grpcWrapper, gRPC_grpcppWrapper, grpcpp]
  function-prefixes: [grpc_, "grpc::", "grpc_core::", "grpc_event_engine::"]

# Sockets, messaging and embedded servers
CocoaAsyncSocket:
  purl: pkg:cocoapods/CocoaAsyncSocket
  classes: [GCDAsyncSocket, GCDAsyncUdpSocket, AsyncUdpSocket]
  class-prefixes: [AsyncReadPacket, AsyncReceivePacket, AsyncSendPacket, AsyncSocket, AsyncSpecialPacket,
    AsyncUdpSocket, AsyncWritePacket, GCDAsync]
SocketRocket:
  purl: pkg:cocoapods/SocketRocket
  classes: [SRWebSocket]
  class-prefixes: [SRWebSocket, SRDelegateController, SRIOConsumer, SRPinningSecurityPolicy, SRProxyConnect,
    SRRunLoopThread, SRSecurityPolicy]
Starscream:
  purl: pkg:cocoapods/Starscream
  modules: [Starscream]
Socket.IO-Client-Swift:
  purl: pkg:cocoapods/Socket.IO-Client-Swift
  types: [SocketIO.SocketEngine]
  frameworks: [SocketIO]
CocoaMQTT:
  purl: pkg:cocoapods/CocoaMQTT
  modules: [CocoaMQTT]
MQTTClient:
  purl: pkg:cocoapods/MQTTClient
  classes: [MQTTSSLSecurityPolicy]
  class-prefixes: [MQTTSession, MQTTDecoder, MQTTEncoder, MQTTSSLSecurityPolicy, MQTTPersistence, MQTTFlow]
Moscapsule:
  purl: pkg:cocoapods/Moscapsule
  modules: [Moscapsule]
XMPPFramework:
  purl: pkg:cocoapods/XMPPFramework
  classes: [XMPPStream, XMPPJID]
  class-prefixes: [XMPPStream, XMPPJID, XMPPParser, XMPPIQ, XMPPElement, XMPPPresence, XMPPModule, XMPPReconnect,
    XMPPRosterCoreDataStorage, XMPPSRVResolver, XMPPSCRAMSHA1Authentication, XMPPDigestMD5Authentication,
    XMPPPlainAuthentication, XMPPCoreDataStorage, XMPPMessageArchiving]
GCDWebServer:
  purl: pkg:cocoapods/GCDWebServer
  classes: [GCDWebServer, GCDWebServerConnection]
  class-prefixes: [GCDWebServer, GCDWebDAVServer, GCDWebUploader]
KTVHTTPCache:
  purl: pkg:cocoapods/KTVHTTPCache
  classes: [KTVHTTPCache]
  class-prefixes: [KTVHC, KTVHTTPCache]
libssh2:
  purl: pkg:generic/libssh2
  symbols: [libssh2_session_init_ex]
  strings: ["Unable to exchange encryption keys"]
  function-prefixes: [libssh2_]
  version: ["SSH-2.0-libssh2_{version}"]
WebViewJavascriptBridge:
  purl: pkg:cocoapods/WebViewJavascriptBridge
  classes: [WebViewJavascriptBridge, WebViewJavascriptBridgeBase]
  class-prefixes: [WebViewJavascriptBridge, WKWebViewJavascriptBridge]
WebRTC:
  purl: pkg:generic/webrtc
  pods: [GoogleWebRTC, WebRTC-SDK, JitsiWebRTC]
  classes: [RTCPeerConnectionFactory]
JitsiMeetSDK:
  purl: pkg:cocoapods/JitsiMeetSDK
  classes: [JitsiMeetView]
  class-prefixes: [JitsiMeetView, JitsiMeetConferenceOptions, JitsiMeetUserInfo, JMCallKitProxy]

# Sign-in
AppAuth:
  purl: pkg:cocoapods/AppAuth
  classes: [OIDAuthState, OIDAuthorizationService]
  bundles: [AppAuthCore_Privacy, AppAuth_AppAuthCore]
  class-prefixes: [OIDAuthState, OIDAuthorization, OIDEndSession, OIDErrorUtilities, OIDExternalUserAgentIOS,
    OIDFieldMapping, OIDIDToken, OIDRegistration, OIDScopeUtilities, OIDService, OIDToken, OIDURLQueryComponent,
    OIDURLSessionProvider]
GTMAppAuth:
  purl: pkg:cocoapods/GTMAppAuth
  classes: [GTMAppAuthFetcherAuthorization, GTMAuthSession]
  modules: [GTMAppAuth]
  class-prefixes: [GTMAppAuth, GTMAuthSession, GTMKeychain, GTMOAuth2Compatibility, GTMOAuth2KeychainCompatibility]
GTMOAuth2:
  purl: pkg:cocoapods/GTMOAuth2
  classes: [GTMOAuth2Authentication]
  class-prefixes: [GTMOAuth2]
GoogleSignIn:
  purl: pkg:cocoapods/GoogleSignIn
  classes: [GIDSignIn, GIDGoogleUser]
  modules: [GoogleSignInSwift]
  class-prefixes: [GID]
MSAL:
  purl: pkg:cocoapods/MSAL
  classes: [MSALPublicClientApplication]
  class-prefixes: [MSID, MSALAADAuthority, MSALAADOauth2Provider, MSALADFSAuthority, MSALADFSOauth2Provider,
    MSALAccount, MSALAccountsProvider, MSALAuthenticationScheme, MSALAuthority, MSALB2C, MSALCIAMAuthority,
    MSALCIAMOauth2Provider, MSALCacheConfig, MSALClaimsRequest, MSALDeviceInfoProvider, MSALDeviceInformation,
    MSALDeviceToken, MSALErrorConverter, MSALExternalAccountHandler, MSALExtraQueryParameters, MSALGlobalConfig,
    MSALHTTPConfig, MSALIndividualClaimRequest, MSALInteractiveTokenParameters, MSALLegacyShared, MSALLogMask,
    MSALLoggerConfig, MSALOauth2, MSALParameters, MSALPublicClientApplication, MSALRedirectUri, MSALResult,
    MSALSSOExtensionRequestHandler, MSALSerializedADALCacheProvider, MSALSignoutParameters, MSALSilentTokenParameters,
    MSALSliceConfig, MSALTelemetry, MSALTenantProfile, MSALTokenParameters, MSALWPJMetaData, MSALWebviewParameters,
    MSALWipeCacheForAllAccountsConfig]
Auth0:
  purl: pkg:cocoapods/Auth0
  types: [Auth0.Auth0Authentication]
OAuthSwift:
  purl: pkg:cocoapods/OAuthSwift
  modules: [OAuthSwift]
BDBOAuth1Manager:
  purl: pkg:cocoapods/BDBOAuth1Manager
  classes: [BDBOAuth1RequestSerializer]
  class-prefixes: [BDBOAuth1, BDBOAuthToken]
KakaoSDK:
  purl: pkg:cocoapods/KakaoSDK
  pods: [KakaoSDKCommon, KakaoSDKAuth, KakaoSDKUser]
  modules: [KakaoSDKCommon, KakaoSDKAuth, KakaoSDKUser]
naveridlogin-sdk-ios:
  purl: pkg:cocoapods/naveridlogin-sdk-ios
  classes: [NaverThirdPartyLoginConnection]
  frameworks: [NaverThirdPartyLogin]
  class-prefixes: [NaverThirdPartyLogin, NaverOAuth20Result]
TwitterKit:
  purl: pkg:cocoapods/TwitterKit
  pods: [TwitterCore]
  classes: [TWTRAPIClient, TWTRAuthConfig]
  bundles: [TwitterKitResources]
  class-prefixes: [TWTR, TFSScribe]

# Cryptography
OpenSSL:
  purl: pkg:generic/openssl
  pods: [OpenSSL-Universal]
  frameworks: [libcrypto, libssl]
  symbols: [UI_OpenSSL]
  strings: ["OpenSSL default user interface"]
  function-prefixes: [OPENSSL_, ossl_, OSSL_, EVP_, ASN1_, X509_, X509V3_, PEM_, BIO_, BN_, EC_KEY_, EC_POINT_,
    EC_GROUP_, ENGINE_, CRYPTO_, PKCS7_, PKCS12_, SSL_CTX_, ssl3_, tls1_, dtls1_, d2i_, i2d_]
  version: ["OpenSSL {version}"]
BoringSSL:
  purl: pkg:generic/boringssl
  pods: [BoringSSL-GRPC]
  frameworks: [openssl_grpc]
  bundles: [openssl_grpc, gRPC_opensslWrapper]
  symbols: [GRPC_SSL_CTX_new]
  function-prefixes: ["bssl::", GRPC_]
mbedTLS:
  purl: pkg:github/mbed-tls/mbedtls
  symbols: [mbedtls_cipher_setup, mbedtls_ssl_handshake]
  strings: ["BIGNUM - Bad input parameters to function"]
  function-prefixes: [mbedtls_]
libsodium:
  purl: pkg:cocoapods/libsodium
  symbols: [sodium_init]
  function-prefixes: [sodium_, randombytes_, crypto_secretbox_, crypto_box_, crypto_sign_, crypto_aead_, crypto_pwhash,
    crypto_generichash, crypto_scalarmult]
Sodium:
  purl: pkg:cocoapods/Sodium
  types: [Sodium.SecretBox]
CryptoSwift:
  purl: pkg:cocoapods/CryptoSwift
  modules: [CryptoSwift]
swift-crypto:
  purl: pkg:swift/github.com/apple/swift-crypto
  bundles: [swift-crypto_Crypto]
RNCryptor:
  purl: pkg:cocoapods/RNCryptor
  pods: [RNCryptor-objc]
  classes: [RNCryptorEngine, RNDecryptor]
  modules: [RNCryptor]
  class-prefixes: [RNCryptor, RNDecryptor, RNEncryptor]
SwiftyRSA:
  purl: pkg:cocoapods/SwiftyRSA
  modules: [SwiftyRSA]
JOSESwift:
  purl: pkg:cocoapods/JOSESwift
  modules: [JOSESwift]
JWTDecode:
  purl: pkg:cocoapods/JWTDecode
  modules: [JWTDecode]
CocoaSecurity:
  purl: pkg:cocoapods/CocoaSecurity
  classes: [CocoaSecurityResult]
  class-prefixes: [CocoaSecurityResult]

# Keychain wrappers
KeychainAccess:
  purl: pkg:cocoapods/KeychainAccess
  modules: [KeychainAccess]
KeychainSwift:
  purl: pkg:cocoapods/KeychainSwift
  modules: [KeychainSwift]
SwiftKeychainWrapper:
  purl: pkg:cocoapods/SwiftKeychainWrapper
  modules: [SwiftKeychainWrapper]
SAMKeychain:
  purl: pkg:cocoapods/SAMKeychain
  classes: [SAMKeychainQuery]
  class-prefixes: [SAMKeychain]
SSKeychain:
  purl: pkg:cocoapods/SSKeychain
  classes: [SSKeychainQuery]
  class-prefixes: [SSKeychain]
UICKeyChainStore:
  purl: pkg:cocoapods/UICKeyChainStore
  classes: [UICKeyChainStore]
SFHFKeychainUtils:
  purl: pkg:cocoapods/SFHFKeychainUtils
  classes: [SFHFKeychainUtils]
Valet:
  purl: pkg:cocoapods/Valet
  types: [Valet.SecureEnclaveValet]
  class-prefixes: [VALSecureEnclaveValet]
Locksmith:
  purl: pkg:cocoapods/Locksmith
  types: [Locksmith.LocksmithError]
SecureUDID:
  purl: pkg:cocoapods/SecureUDID
  classes: [SecureUDID]
  class-prefixes: [SecureUDID]

# Jailbreak detection and app shielding
IOSSecuritySuite:
  purl: pkg:cocoapods/IOSSecuritySuite
  modules: [IOSSecuritySuite]
DTTJailbreakDetection:
  purl: pkg:cocoapods/DTTJailbreakDetection
  classes: [DTTJailbreakDetection]
  class-prefixes: [DTTJailbreakDetection]
freeRASP:
  purl: pkg:github/talsec/free-rasp-ios
  pods: [freerasp]
  modules: [TalsecRuntime]
jail-monkey:
  purl: pkg:cocoapods/jail-monkey
  classes: [JailMonkey]
  class-prefixes: [JailMonkey]
flutter_jailbreak_detection:
  purl: pkg:cocoapods/flutter_jailbreak_detection
  modules: [flutter_jailbreak_detection]

# Databases and storage
FMDB:
  purl: pkg:cocoapods/FMDB
  classes: [FMDatabase, FMDatabaseQueue]
  class-prefixes: [FMDatabase, FMResultSet, FMStatement]
SQLite.swift:
  purl: pkg:cocoapods/SQLite.swift
  types: [SQLite.Connection]
GRDB.swift:
  purl: pkg:cocoapods/GRDB.swift
  modules: [GRDB]
SQLCipher:
  purl: pkg:cocoapods/SQLCipher
  symbols: [sqlcipher_codec_ctx_init]
  strings: ["cipher_default_kdf_iter"]
  function-prefixes: [sqlcipher_, sqlite3]
Realm:
  purl: pkg:cocoapods/Realm
  classes: [RLMRealm, RLMObjectSchema]
  bundles: [Realm_Realm]
  class-prefixes: [RLM]
  function-prefixes: ["realm::"]
RealmSwift:
  purl: pkg:cocoapods/RealmSwift
  modules: [RealmSwift]
  bundles: [Realm_RealmSwift]
WCDB:
  purl: pkg:cocoapods/WCDB
  pods: [WCDB.objc, WCDB.swift]
  classes: [WCTDatabase]
  modules: [WCDBSwift]
  class-prefixes: [WCTDatabase]
MMKV:
  purl: pkg:cocoapods/MMKV
  pods: [MMKVCore]
  classes: [MMKV]
  function-prefixes: ["mmkv::", "MMKV::"]
leveldb:
  purl: pkg:cocoapods/leveldb-library
  pods: [leveldb-library]
  bundles: [leveldb_Privacy, leveldb_leveldb]
  strings: ["leveldb.BytewiseComparator"]
  function-prefixes: ["leveldb::", leveldb_]
MagicalRecord:
  purl: pkg:cocoapods/MagicalRecord
  classes: [MagicalRecord]
YYCache:
  purl: pkg:cocoapods/YYCache
  classes: [YYKVStorage]
  class-prefixes: [YYCache, YYDiskCache, YYMemoryCache, YYKVStorage, YYLinkedMap]
PINCache:
  purl: pkg:cocoapods/PINCache
  classes: [PINDiskCache]
  class-prefixes: [PINDiskCache]
SwiftyUserDefaults:
  purl: pkg:cocoapods/SwiftyUserDefaults
  modules: [SwiftyUserDefaults]
GVUserDefaults:
  purl: pkg:cocoapods/GVUserDefaults
  classes: [GVUserDefaults]

# Archives
SSZipArchive:
  purl: pkg:cocoapods/SSZipArchive
  classes: [SSZipArchive]
  frameworks: [ZipArchive]
  class-prefixes: [SSZipArchive]
  function-prefixes: [mz_zip_, mz_stream_, mz_crypt_, mz_os_]
ZIPFoundation:
  purl: pkg:cocoapods/ZIPFoundation
  modules: [ZIPFoundation]
  bundles: [ZIPFoundation_ZIPFoundation]
GzipSwift:
  purl: pkg:cocoapods/GzipSwift
  types: [Gzip.GzipError]

# Logging and debugging
CocoaLumberjack:
  purl: pkg:cocoapods/CocoaLumberjack
  classes: [DDFileLogger, DDAbstractLogger]
  modules: [CocoaLumberjackSwift]
  class-prefixes: [DDASLLogCapture, DDASLLogger, DDAbstractDatabaseLogger, DDAbstractLogger,
    DDContextBlacklistFilterLogFormatter, DDContextWhitelistFilterLogFormatter, DDDispatchQueueLogFormatter,
    DDFileLogger, DDLog, DDLoggerNode, DDLoggingContextSet, DDMultiFormatter, DDTTYLogger]
SwiftyBeaver:
  purl: pkg:cocoapods/SwiftyBeaver
  modules: [SwiftyBeaver]
XCGLogger:
  purl: pkg:cocoapods/XCGLogger
  modules: [XCGLogger]
swift-log:
  purl: pkg:swift/github.com/apple/swift-log
  types: [Logging.StreamLogHandler, Logging.MultiplexLogHandler]
FLEX:
  purl: pkg:cocoapods/FLEX
  classes: [FLEXExplorerViewController]
  class-prefixes: [FLEX]
Reveal-SDK:
  purl: pkg:cocoapods/Reveal-SDK
  classes: [IBAUIViewSerializer]
  frameworks: [RevealServer]
  class-prefixes: [IBAUI, IBANS, IBAHTTP, IBACA, IBAGCD, IBAUSB]
JSPatch:
  purl: pkg:cocoapods/JSPatch
  classes: [JPBoxing]
  class-prefixes: [JPBoxing]

# JSON, models and parsers
SwiftyJSON:
  purl: pkg:cocoapods/SwiftyJSON
  modules: [SwiftyJSON]
ObjectMapper:
  purl: pkg:cocoapods/ObjectMapper
  modules: [ObjectMapper]
HandyJSON:
  purl: pkg:cocoapods/HandyJSON
  modules: [HandyJSON]
MJExtension:
  purl: pkg:cocoapods/MJExtension
  classes: [MJPropertyKey, MJPropertyType]
  class-prefixes: [MJFoundation, MJProperty, MJExtensionConfig, MJKeyValue, MJCoding]
YYModel:
  purl: pkg:cocoapods/YYModel
  classes: [_YYModelMeta]
  class-prefixes: [YYModelMeta, YYModelPropertyMeta, YYClassInfo, YYClassIvarInfo, YYClassMethodInfo,
    YYClassPropertyInfo]
JSONModel:
  purl: pkg:cocoapods/JSONModel
  classes: [JSONModelClassProperty]
  class-prefixes: [JSONModel, JSONKeyMapper, JSONValueTransformer, JSONHTTPClient]
Mantle:
  purl: pkg:cocoapods/Mantle
  classes: [MTLJSONAdapter, MTLValueTransformer]
  class-prefixes: [MTLJSONAdapter, MTLModel, MTLValueTransformer, MTLReversibleValueTransformer,
    MTLManagedObjectAdapter]
Protobuf:
  purl: pkg:cocoapods/Protobuf
  classes: [GPBMessage, GPBCodedInputStream]
  frameworks: [protobuf]
  class-prefixes: [GPB]
  function-prefixes: [GPB]
SwiftProtobuf:
  purl: pkg:cocoapods/SwiftProtobuf
  modules: [SwiftProtobuf]
nanopb:
  purl: pkg:cocoapods/nanopb
  bundles: [nanopb_Privacy, nanopb_nanopb]
  symbols: [pb_decode_varint, pb_encode_varint]
  strings: ["parent stream too short"]
  function-prefixes: [pb_decode, pb_encode, pb_field_, pb_istream_, pb_ostream_, pb_dec_, pb_enc_]
SwiftSoup:
  purl: pkg:cocoapods/SwiftSoup
  modules: [SwiftSoup]
PhoneNumberKit:
  purl: pkg:cocoapods/PhoneNumberKit
  modules: [PhoneNumberKit]
libPhoneNumber-iOS:
  purl: pkg:cocoapods/libPhoneNumber-iOS
  classes: [NBPhoneNumberUtil]
  class-prefixes: [NBPhoneNumber]
DTCoreText:
  purl: pkg:cocoapods/DTCoreText
  classes: [DTCoreTextGlyphRun]
  class-prefixes: [DTCoreText, DTHTML, DTAttributed, DTCSS]

# Reactive programming, promises and utilities
RxSwift:
  purl: pkg:cocoapods/RxSwift
  modules: [RxSwift]
RxCocoa:
  purl: pkg:cocoapods/RxCocoa
  classes: [_RXDelegateProxy]
  modules: [RxCocoa]
  class-prefixes: [RXDelegateProxy, RXKVOObserver, RXObjCRuntime]
RxRelay:
  purl: pkg:cocoapods/RxRelay
  modules: [RxRelay]
RxDataSources:
  purl: pkg:cocoapods/RxDataSources
  modules: [RxDataSources]
ReactiveSwift:
  purl: pkg:cocoapods/ReactiveSwift
  modules: [ReactiveSwift]
ReactiveObjC:
  purl: pkg:cocoapods/ReactiveObjC
  pods: [ReactiveCocoa]
  classes: [RACSignal, RACDisposable]
  class-prefixes: [RACArraySequence, RACBehaviorSubject, RACBlockTrampoline, RACChannel, RACCommand,
    RACCompoundDisposable, RACDelegateProxy, RACDisposable, RACDynamic, RACEagerSequence, RACEmpty, RACErrorSignal,
    RACEvent, RACGroupedSignal, RACImmediateScheduler, RACIndexSetSequence, RACKVOChannel, RACKVOProxy,
    RACKVOTrampoline, RACMulticastConnection, RACObjCRuntime, RACPassthroughSubscriber, RACQueueScheduler,
    RACReplaySubject, RACReturnSignal, RACScheduler, RACScopedDisposable, RACSequence, RACSerialDisposable, RACSignal,
    RACStream, RACStringSequence, RACSubject, RACSubscriber, RACSubscriptingAssignmentTrampoline,
    RACSubscriptionScheduler, RACTargetQueueScheduler, RACTestScheduler, RACTuple, RACUnarySequence, RACUnit,
    RACValueTransformer]
PromiseKit:
  purl: pkg:cocoapods/PromiseKit
  modules: [PromiseKit]
PromisesObjC:
  purl: pkg:cocoapods/PromisesObjC
  classes: [FBLPromise]
  frameworks: [FBLPromises]
  bundles: [FBLPromises_Privacy, Promises_FBLPromises]
  class-prefixes: [FBLPromise]
PromisesSwift:
  purl: pkg:cocoapods/PromisesSwift
  frameworks: [Promises]
  bundles: [Promises_Privacy]
Bolts:
  purl: pkg:cocoapods/Bolts
  classes: [BFTaskCompletionSource]
  class-prefixes: [BFAppLink, BFCancellationToken, BFExecutor, BFMeasurementEvent, BFTask, BFURL,
    BFWebViewAppLinkResolver]
BlocksKit:
  purl: pkg:cocoapods/BlocksKit
  classes: [A2DynamicDelegate]
  class-prefixes: [A2Dynamic, A2BlockInvocation, BKControlWrapper, BKInvocationGrabber, BKObserver,
    BKWeakAssociatedObject]
KVOController:
  purl: pkg:cocoapods/KVOController
  classes: [FBKVOController]
  class-prefixes: [FBKVO]
YYKit:
  purl: pkg:cocoapods/YYKit
  classes: [YYSYNTH_DUMMY_CLASS_NSObject_YYAddForKVO]
  class-prefixes: [YYSYNTH, YYAdd, YYKeychain, YYFileHash, YYThreadSafe, YYDispatchQueuePool, YYReachability]
abseil:
  purl: pkg:cocoapods/abseil
  frameworks: [absl]
  bundles: [abseil_abslWrapper]
  strings: ["absl::string_view::substr"]
  function-prefixes: ["absl::", AbslInternal]
OrderedSet:
  purl: pkg:cocoapods/OrderedSet
  types: [OrderedSet.OrderedSet]
swift-collections:
  purl: pkg:swift/github.com/apple/swift-collections
  modules: [OrderedCollections]
swift-composable-architecture:
  purl: pkg:swift/github.com/pointfreeco/swift-composable-architecture
  modules: [ComposableArchitecture]
Swinject:
  purl: pkg:cocoapods/Swinject
  modules: [Swinject]
SwiftDate:
  purl: pkg:cocoapods/SwiftDate
  modules: [SwiftDate]
DeviceKit:
  purl: pkg:cocoapods/DeviceKit
  bundles: [DeviceKit_DeviceKit]

# Images, audio and video
SDWebImage:
  purl: pkg:cocoapods/SDWebImage
  classes: [SDWebImageManager, SDImageCache, SDWebImageDownloader]
  class-prefixes: [SDWebImage, SDImageCache, SDImageCaches, SDImageCoder, SDImageCoders, SDImageIO, SDImageLoaders,
    SDImageGIFCoder, SDImageAPNGCoder, SDImageAssetManager, SDAnimatedImage, SDGraphicsImageRenderer, SDDiskCache,
    SDMemoryCache, SDDisplayLink, SDWeakProxy, SDCallbackQueue, SDAsyncBlockOperation, SDFileAttributeHelper]
SDWebImageWebPCoder:
  purl: pkg:cocoapods/SDWebImageWebPCoder
  classes: [SDWebPCoderFrame]
  class-prefixes: [SDImageWebPCoder, SDWebPCoderFrame]
SDWebImageSwiftUI:
  purl: pkg:cocoapods/SDWebImageSwiftUI
  modules: [SDWebImageSwiftUI]
Kingfisher:
  purl: pkg:cocoapods/Kingfisher
  types: [Kingfisher.KingfisherManager, Kingfisher.ImageDownloader]
  bundles: [Kingfisher_Kingfisher]
Nuke:
  purl: pkg:cocoapods/Nuke
  types: [Nuke.ImagePipeline]
YYImage:
  purl: pkg:cocoapods/YYImage
  classes: [YYAnimatedImageView]
  class-prefixes: [YYAnimatedImageView, YYImageDecoder, YYImageEncoder, YYImageFrame, YYFrameImage, YYSpriteSheetImage]
YYWebImage:
  purl: pkg:cocoapods/YYWebImage
  classes: [YYWebImageManager]
  class-prefixes: [YYWebImage, YYImageCache]
FLAnimatedImage:
  purl: pkg:cocoapods/FLAnimatedImage
  classes: [FLAnimatedImageView]
  class-prefixes: [FLAnimatedImage, FLWeakProxy]
SwiftyGif:
  purl: pkg:cocoapods/SwiftyGif
  modules: [SwiftyGif]
libwebp:
  purl: pkg:cocoapods/libwebp
  symbols: [WebPGetDecoderVersion]
  function-prefixes: [WebPDecode, WebPEncode, WebPDemux, WebPMux, WebPRescaler, WebPPicture, VP8]
GPUImage:
  purl: pkg:cocoapods/GPUImage
  classes: [GPUImageContext, GPUImageFramebuffer]
  class-prefixes: [GPUImage]
lottie-ios:
  purl: pkg:cocoapods/lottie-ios
  classes: [LOTAnimationView]
  types: [Lottie.LottieAnimationView, Lottie.AnimationView]
  frameworks: [Lottie]
  class-prefixes: [LOTAnimation]
DKImagePickerController:
  purl: pkg:cocoapods/DKImagePickerController
  modules: [DKImagePickerController]
DKPhotoGallery:
  purl: pkg:cocoapods/DKPhotoGallery
  modules: [DKPhotoGallery]
TZImagePickerController:
  purl: pkg:cocoapods/TZImagePickerController
  classes: [TZImagePickerController, TZImageManager]
  class-prefixes: [TZAlbumCell, TZAlbumModel, TZAlbumPickerController, TZAssetAddMoreCell, TZAssetCameraCell,
    TZAssetCell, TZAssetModel, TZAssetPreviewCell, TZAuthLimitedFooterTipView, TZCollectionView, TZCommonTools,
    TZGifPhotoPreviewController, TZGifPreviewCell, TZImageCropManager, TZImageManager, TZImagePicker,
    TZImageRequestOperation, TZPhotoPickerController, TZPhotoPreview, TZProgressView, TZRTLLayout,
    TZVideoCropController, TZVideoEditView, TZVideoEditedPreviewController, TZVideoPictureCell, TZVideoPlayerController,
    TZVideoPreviewCell]
TOCropViewController:
  purl: pkg:cocoapods/TOCropViewController
  classes: [TOCropViewController]
  class-prefixes: [TOCrop, TOActivityCroppedImageProvider, TOCroppedImageAttributes]
MWPhotoBrowser:
  purl: pkg:cocoapods/MWPhotoBrowser
  classes: [MWPhotoBrowser]
  class-prefixes: [MWCaptionView, MWGridCell, MWGridViewController, MWPhoto, MWTapDetectingImageView,
    MWTapDetectingView, MWZoomingScrollView]
NYTPhotoViewer:
  purl: pkg:cocoapods/NYTPhotoViewer
  classes: [NYTPhotosViewController]
  class-prefixes: [NYTPhoto, NYTPhotos, NYTScalingImageView]
IJKMediaFramework:
  purl: pkg:github/bilibili/ijkplayer
  classes: [IJKFFMoviePlayerController]
  class-prefixes: [IJK]
  function-prefixes: [ijkmp_, ffp_]
ZFPlayer:
  purl: pkg:cocoapods/ZFPlayer
  classes: [ZFPlayerView]
  class-prefixes: [ZFPlayerView, ZFPlayerController, ZFPlayerLogManager, ZFAVPlayerManager, ZFKVO,
    ZFOrientationObserver, ZFReachabilityManager, ZFImageDownloader, ZFNetworkSpeedMonitor]
LFLiveKit:
  purl: pkg:cocoapods/LFLiveKit
  classes: [LFLiveSession]
  class-prefixes: [LFAVEncoder, LFAudioCapture, LFAudioFrame, LFFrame, LFGPUImage, LFH264VideoEncoder,
    LFHardwareAudioEncoder, LFHardwareVideoEncoder, LFLiveAudioConfiguration, LFLiveDebug, LFLiveSession,
    LFLiveStreamInfo, LFLiveVideoConfiguration, LFMP4Atom, LFStreamRTMPSocket, LFStreamingBuffer, LFVideoCapture,
    LFVideoEncoder, LFVideoFrame]
DOUAudioStreamer:
  purl: pkg:cocoapods/DOUAudioStreamer
  classes: [DOUAudioStreamer]
  class-prefixes: [DOUAudio, DOUSimpleHTTPRequest, DOUMPMediaLibraryAssetLoader]
AgoraRtcEngine_iOS:
  purl: pkg:cocoapods/AgoraRtcEngine_iOS
  classes: [AgoraRtcEngineKit]
  frameworks: [AgoraRtcKit]
  class-prefixes: [AgoraRtcEngineKit]
OpenCV:
  purl: pkg:cocoapods/OpenCV
  classes: [CvAbstractCamera]
  frameworks: [opencv2]
  class-prefixes: [CvAbstractCamera, CvPhotoCamera, CvVideoCamera]
ZBarSDK:
  purl: pkg:cocoapods/ZBarSDK
  classes: [ZBarImageScanner]
  class-prefixes: [ZBarCVImage, ZBarCameraSimulator, ZBarCaptureReader, ZBarHelpController, ZBarImage, ZBarReader,
    ZBarSymbol]
  function-prefixes: [zbar_]
MTBBarcodeScanner:
  purl: pkg:cocoapods/MTBBarcodeScanner
  classes: [MTBBarcodeScanner]
  class-prefixes: [MTBBarcodeScanner]

# User interface
SnapKit:
  purl: pkg:cocoapods/SnapKit
  modules: [SnapKit]
Masonry:
  purl: pkg:cocoapods/Masonry
  classes: [MASConstraintMaker]
  class-prefixes: [MASCompositeConstraint, MASConstraint, MASLayoutConstraint, MASView, MASAdditions]
PureLayout:
  purl: pkg:cocoapods/PureLayout
Charts:
  purl: pkg:cocoapods/Charts
  pods: [DGCharts]
  modules: [DGCharts]
  types: [Charts.ChartViewBase]
IQKeyboardManager:
  purl: pkg:cocoapods/IQKeyboardManager
  classes: [IQKeyboardManager]
  class-prefixes: [IQKeyboard, IQBarButtonItem, IQPreviousNextView, IQTextView, IQTitleBarButtonItem, IQToolbar,
    IQTextFieldViewInfoModal]
IQKeyboardManagerSwift:
  purl: pkg:cocoapods/IQKeyboardManagerSwift
  modules: [IQKeyboardManagerSwift]
MBProgressHUD:
  purl: pkg:cocoapods/MBProgressHUD
  classes: [MBProgressHUD]
  class-prefixes: [MBProgressHUD, MBBackgroundView, MBBarProgressView, MBRoundProgressView]
SVProgressHUD:
  purl: pkg:cocoapods/SVProgressHUD
  classes: [SVProgressHUD]
  class-prefixes: [SVProgressHUD, SVIndefiniteAnimatedView, SVProgressAnimatedView, SVRadialGradientLayer]
PKHUD:
  purl: pkg:cocoapods/PKHUD
  modules: [PKHUD]
NVActivityIndicatorView:
  purl: pkg:cocoapods/NVActivityIndicatorView
  modules: [NVActivityIndicatorView]
Toast:
  purl: pkg:cocoapods/Toast
  classes: [CSToastStyle]
  class-prefixes: [CSToast]
Toast-Swift:
  purl: pkg:cocoapods/Toast-Swift
  modules: [Toast_Swift]
MJRefresh:
  purl: pkg:cocoapods/MJRefresh
  classes: [MJRefreshComponent, MJRefreshHeaderView]
  class-prefixes: [MJRefresh]
SDCycleScrollView:
  purl: pkg:cocoapods/SDCycleScrollView
  classes: [SDCycleScrollView]
  class-prefixes: [SDCycleScrollView, TAPageControl, TAAbstractDotView, TAAnimatedDotView, TADotView]
YYText:
  purl: pkg:cocoapods/YYText
  classes: [YYTextLayout]
  class-prefixes: [YYText, YYLabel]
TTTAttributedLabel:
  purl: pkg:cocoapods/TTTAttributedLabel
  classes: [TTTAttributedLabel]
  class-prefixes: [TTTAttributedLabel]
DZNEmptyDataSet:
  purl: pkg:cocoapods/DZNEmptyDataSet
  classes: [DZNEmptyDataSetView]
  class-prefixes: [DZNEmptyDataSet, DZNWeakObjectContainer]
FDFullscreenPopGesture:
  purl: pkg:cocoapods/FDFullscreenPopGesture
  classes: [_FDFullscreenPopGestureRecognizerDelegate]
  class-prefixes: [FDFullscreenPopGesture]
HMSegmentedControl:
  purl: pkg:cocoapods/HMSegmentedControl
  classes: [HMSegmentedControl]
  class-prefixes: [HMSegmentedControl]
MMDrawerController:
  purl: pkg:cocoapods/MMDrawerController
  classes: [MMDrawerController]
  class-prefixes: [MMDrawer]
ActionSheetPicker-3.0:
  purl: pkg:cocoapods/ActionSheetPicker-3.0
  classes: [AbstractActionSheetPicker]
  class-prefixes: [AbstractActionSheetPicker, ActionSheetCustomPicker, ActionSheetDatePicker, ActionSheetDistancePicker,
    ActionSheetLocalePicker, ActionSheetMultipleStringPicker, ActionSheetStringPicker, SWActionSheet]
iCarousel:
  purl: pkg:cocoapods/iCarousel
  classes: [iCarousel]
  class-prefixes: [iCarousel]
pop:
  purl: pkg:cocoapods/pop
  classes: [POPAnimator]
  class-prefixes: [POPAnimator, POPAnimation, POPSpringAnimation, POPBasicAnimation, POPDecayAnimation,
    POPPropertyAnimation, POPAnimatableProperty]
FSCalendar:
  purl: pkg:cocoapods/FSCalendar
  classes: [FSCalendar]
  class-prefixes: [FSCalendar]
JTAppleCalendar:
  purl: pkg:cocoapods/JTAppleCalendar
  modules: [JTAppleCalendar]
SideMenu:
  purl: pkg:cocoapods/SideMenu
  types: [SideMenu.SideMenuManager]
SkyFloatingLabelTextField:
  purl: pkg:cocoapods/SkyFloatingLabelTextField
  modules: [SkyFloatingLabelTextField]
Material:
  purl: pkg:cocoapods/Material
  types: [Material.FABMenu, Material.NavigationDrawerController]
  bundles: [com.cosmicmind.material.icons]
ChameleonFramework:
  purl: pkg:cocoapods/ChameleonFramework
  classes: [ChameleonConstants]

# Firebase
FirebaseCore:
  purl: pkg:cocoapods/FirebaseCore
  classes: [FIRApp, FIROptions]
  bundles: [FirebaseCore_Privacy, Firebase_FirebaseCore]
  class-prefixes: [FIRApp, FIROptions, FIRAnalyticsConfiguration, FIRBundleUtil, FIRComponent, FIRConfiguration,
    FIRCoreDiagnosticsConnector, FIRDependency, FIRDiagnosticsData, FIRFirebaseUserAgent, FIRHeartbeatInfo,
    FIRHeartbeatLogger, FIRLogger, FIRMutableDictionary, FIRNetwork, FIRReachabilityChecker, FIRTimestamp]
FirebaseCoreInternal:
  purl: pkg:cocoapods/FirebaseCoreInternal
  modules: [FirebaseCoreInternal]
  bundles: [FirebaseCoreInternal_Privacy, Firebase_FirebaseCoreInternal]
  class-prefixes: [FIRHeartbeatController, FIRHeartbeatsPayload]
FirebaseCoreExtension:
  purl: pkg:cocoapods/FirebaseCoreExtension
  bundles: [FirebaseCoreExtension_Privacy, Firebase_FirebaseCoreExtension]
FirebaseCoreDiagnostics:
  purl: pkg:cocoapods/FirebaseCoreDiagnostics
  classes: [FIRCoreDiagnostics]
  class-prefixes: [FIRCoreDiagnostics, FIRDiagnostics]
FirebaseSharedSwift:
  purl: pkg:cocoapods/FirebaseSharedSwift
  modules: [FirebaseSharedSwift]
FirebaseABTesting:
  purl: pkg:cocoapods/FirebaseABTesting
  classes: [FIRExperimentController]
  class-prefixes: [ABTConditionalUserPropertyController, ABTExperiment, FIRExperimentController, FIRLifecycleEvents]
FirebaseAnalytics:
  purl: pkg:cocoapods/FirebaseAnalytics
  classes: [FIRAnalytics]
  class-prefixes: [FIRAnalytics, FIRA, FIRConnectorUtils]
FirebaseAppCheck:
  purl: pkg:cocoapods/FirebaseAppCheck
  classes: [FIRAppCheck]
  class-prefixes: [FIRAppCheck, FIRAppAttestProvider, FIRDeviceCheckProvider]
AppCheckCore:
  purl: pkg:cocoapods/AppCheckCore
  classes: [GACAppCheck]
  class-prefixes: [GACApp, GACDeviceCheck, GACURLSessionDataResponse]
FirebaseAuth:
  purl: pkg:cocoapods/FirebaseAuth
  classes: [FIRAuth]
  modules: [FirebaseAuth]
  class-prefixes: [FIRAuth, FIRActionCode, FIRAdditionalUserInfo, FIRCreateAuthURI, FIRDeleteAccount, FIREmail,
    FIRFacebookAuth, FIRFinalizeMFA, FIRGameCenterAuth, FIRGetAccountInfo, FIRGetOOBConfirmationCode,
    FIRGetProjectConfig, FIRGetRecaptchaConfig, FIRGitHubAuth, FIRGoogleAuth, FIRIdentityToolkitRequest, FIRMultiFactor,
    FIROAuth, FIRPhone, FIRResetPassword, FIRRevokeToken, FIRSecureToken, FIRSendVerificationCode, FIRSetAccountInfo,
    FIRSign, FIRStartMFA, FIRTOTPMultiFactor, FIRTOTPSecret, FIRTwitterAuth, FIRUser, FIRVerify, FIRWithdrawMFA]
FirebaseCrashlytics:
  purl: pkg:cocoapods/FirebaseCrashlytics
  classes: [FIRCrashlytics]
  class-prefixes: [FIRCLS, FIRCrashlytics, FIRStackFrame, FIRExceptionModel]
  function-prefixes: [FIRCLS]
FirebaseDatabase:
  purl: pkg:cocoapods/FirebaseDatabase
  classes: [FIRDatabase]
  modules: [FirebaseDatabase]
  class-prefixes: [APLevelDB, FCompoundHash, FCompoundWrite, FConnection, FIRDataSnapshot, FIRDatabase, FIRMutableData,
    FIRRetryHelper, FIRServerValue, FIRTransactionResult, FImmutableSorted, FImmutableTree, FLLRBEmptyNode,
    FLLRBValueNode, FLevelDBStorageEngine, FNextPushId, FPersistenceManager, FPersistentConnection, FRepo,
    FSRIOConsumer, FSRUtilities, FSRWebSocket, FSnapshotHolder, FSnapshotUtilities, FStringUtilities, FSyncPoint,
    FSyncTree, FTrackedQuery, FTupleBoolBlock, FTupleCallbackStatus, FTupleFirebase, FTupleNodePath, FTupleObjectNode,
    FTupleObjects, FTupleOnDisconnect, FTuplePathValue, FTupleRemovedQueriesEvents, FTupleSetIdPath, FTupleStringNode,
    FTupleTSN, FTupleTransaction, FTupleUserCallback, FUtilities, FViewProcessor, FWebSocketConnection, FWriteRecord,
    FWriteTree]
FirebaseDynamicLinks:
  purl: pkg:cocoapods/FirebaseDynamicLinks
  classes: [FIRDynamicLinks]
  class-prefixes: [FIRDynamicLink, FIRDynamicLinks, FIRDL, FDLDeviceHeuristicsHelper, GINArgument, GINInvocation]
FirebaseFirestore:
  purl: pkg:cocoapods/FirebaseFirestore
  pods: [FirebaseFirestoreInternal]
  classes: [FIRFirestore]
  modules: [FirebaseFirestore]
  bundles: [FirebaseFirestore_Privacy, Firebase_FirebaseFirestore]
  class-prefixes: [FIRFirestore, FIRCollectionReference, FIRDocument, FIRQuery, FIRField, FIRGeoPoint, FIRWriteBatch,
    FIRTransaction, FIRAggregate, FIRLoadBundle, FIRSnapshotMetadata, FSTUserData, FSTFirestore]
  function-prefixes: ["firebase::firestore::"]
FirebaseFunctions:
  purl: pkg:cocoapods/FirebaseFunctions
  classes: [FIRFunctions]
  modules: [FirebaseFunctions]
  class-prefixes: [FIRFunctions, FIRHTTPSCallable]
FirebaseInAppMessaging:
  purl: pkg:cocoapods/FirebaseInAppMessaging
  classes: [FIRInAppMessaging]
  class-prefixes: [FIRInAppMessaging, FIRIAM]
FirebaseInstallations:
  purl: pkg:cocoapods/FirebaseInstallations
  classes: [FIRInstallations]
  class-prefixes: [FIRInstallations, FIRCurrentDateProvider]
FirebaseInstanceID:
  purl: pkg:cocoapods/FirebaseInstanceID
  classes: [FIRInstanceID]
  class-prefixes: [FIRInstanceID]
FirebaseMessaging:
  purl: pkg:cocoapods/FirebaseMessaging
  classes: [FIRMessaging]
  class-prefixes: [FIRMessaging, Gtalk]
FirebasePerformance:
  purl: pkg:cocoapods/FirebasePerformance
  classes: [FIRPerformance, FPRClient]
  class-prefixes: [FPR, FIRPerformance, FIRTrace, FIRHTTPMetric]
FirebaseRemoteConfig:
  purl: pkg:cocoapods/FirebaseRemoteConfig
  classes: [FIRRemoteConfig]
  modules: [FirebaseRemoteConfig]
  class-prefixes: [FIRRemoteConfig, RCNConfig, RCNDevice, RCNUserDefaultsManager, RCNPersonalization]
FirebaseSessions:
  purl: pkg:cocoapods/FirebaseSessions
  modules: [FirebaseSessions]
FirebaseStorage:
  purl: pkg:cocoapods/FirebaseStorage
  pods: [FirebaseStorageInternal]
  classes: [FIRStorage]
  modules: [FirebaseStorage]
  class-prefixes: [FIRStorage, FIRIMPLStorage]

# Google
GoogleUtilities:
  purl: pkg:cocoapods/GoogleUtilities
  classes: [GULAppEnvironmentUtil, GULAppDelegateSwizzler, GULNetwork]
  bundles: [GoogleUtilities_Privacy]
  class-prefixes: [GUL]
  function-prefixes: [GUL]
GoogleDataTransport:
  purl: pkg:cocoapods/GoogleDataTransport
  pods: [GoogleDataTransportCCTSupport]
  classes: [GDTCORTransport, GDTCCTUploader]
  class-prefixes: [GDTCOR, GDTCCT]
  function-prefixes: [GDTCOR, GDTCCT]
GoogleAppMeasurement:
  purl: pkg:cocoapods/GoogleAppMeasurement
  classes: [APMMeasurement, APMPBMeasurementBundle]
  frameworks: [GoogleAppMeasurementIdentitySupport]
  class-prefixes: [APMPB, APMAEU, APMASLLogger, APMAdExposureReporter, APMAlarm, APMAnalytics,
    APMAppDelegateInterceptor, APMAppMetadata, APMAudience, APMBackwardCompatibilityUtil, APMConditionalUserProperty,
    APMConsentSettingsUtil, APMDailyCounts, APMDataTypeValidator, APMDatabase, APMDefaultIdentitySupport, APMEClient,
    APMEDatabase, APMEExperiment, APMEManager, APMEMonitor, APMESDKProperty, APMESnapshot, APMETaskManager,
    APMEnvironmentInfo, APMEvent, APMFilterResult, APMIdentifiers, APMIdentity, APMInAppPurchase, APMInfoPlistFileUtil,
    APMKeychainWrapper, APMLifetimeValueRecorder, APMMeasurement, APMMonitor, APMMonitoringSampledData, APMNumericUtil,
    APMPArray, APMPCommand, APMPComparisonCommandEvaluator, APMPControl, APMPDynamicProvider,
    APMPEditingCallbackHandler, APMPEvaluator, APMPEvent, APMPFunction, APMPKeyValueStore, APMPLogicalCommandEvaluator,
    APMPLoopCommandEvaluator, APMPMapValue, APMPMathCommandEvaluator, APMPMessageLogger, APMPNullValue, APMPNumberValue,
    APMPObjectProvider, APMPPropertyMap, APMPRegisterCallbackNativeFunctionValue, APMPRequire, APMPRuntime, APMPScope,
    APMPStatementValue, APMPString, APMPUndefinedValue, APMPVariableCommandEvaluator, APMPersistedConfig,
    APMPersistentDictionary, APMPixieLogger, APMPlatformIdentitySupport, APMProductsRequest, APMPropertyFilter,
    APMRawEventData, APMRemoteConfig, APMScheduler, APMScreen, APMSearchAdReporter, APMSequenceTimestampsCache,
    APMSessionReporter, APMSqliteStore, APMUserAttribute, APMUserDefaults, APMValue]
  domains: [app-measurement.com]
GoogleToolboxForMac:
  purl: pkg:cocoapods/GoogleToolboxForMac
  classes: [GTMLogger, GTMStringEncoding, GTMURLBuilder]
  class-prefixes: [GTMLogger, GTMLog, GTMStringEncoding, GTMURLBuilder, GTMNS]
GoogleAnalytics:
  purl: pkg:cocoapods/GoogleAnalytics
  classes: [GAIDictionaryBuilder]
  class-prefixes: [GAI]
Google-Mobile-Ads-SDK:
  purl: pkg:cocoapods/Google-Mobile-Ads-SDK
  classes: [GADBannerView, GADMobileAds]
  frameworks: [GoogleMobileAds]
  class-prefixes: [GAD, GAMBannerView, GAMInterstitialAd, GAMRequest, DFPBannerView, DFPInterstitial, DFPRequest]
GoogleUserMessagingPlatform:
  purl: pkg:cocoapods/GoogleUserMessagingPlatform
  classes: [UMPConsentInformation]
  frameworks: [UserMessagingPlatform]
  class-prefixes: [UMPConsent, UMPDebugSettings, UMPRequestParameters, UMPAppTransparencyStub, UMPMainWindowView]
GoogleMaps:
  purl: pkg:cocoapods/GoogleMaps
  classes: [GMSMapView, GMSServices]
  frameworks: [GoogleMapsBase, GoogleMapsCore]
  bundles: [GoogleMaps]
  class-prefixes: [GMS]
GooglePlaces:
  purl: pkg:cocoapods/GooglePlaces
  classes: [GMSPlacesClient]
  bundles: [GooglePlaces]
  class-prefixes: [GMSPlace, GMSPlaces, GMSAutocomplete]
google-cast-sdk:
  purl: pkg:cocoapods/google-cast-sdk
  classes: [GCKCastContext]
  frameworks: [GoogleCast]
  bundles: [GoogleCastCoreResources]
  class-prefixes: [GCK, GCKx, CADP, GHCC, GCRE]
GoogleMLKit:
  purl: pkg:cocoapods/GoogleMLKit
  pods: [MLKitCommon, MLKitVision]
  classes: [MLKVisionImage]
  class-prefixes: [MLKVision]

# Facebook
FBSDKCoreKit:
  purl: pkg:cocoapods/FBSDKCoreKit
  classes: [FBSDKGraphRequest, FBSDKApplicationDelegate]
  modules: [FBSDKCoreKit, FacebookCore]
  class-prefixes: [FBSDK]
FBSDKCoreKit_Basics:
  purl: pkg:cocoapods/FBSDKCoreKit_Basics
  classes: [FBSDKLibAnalyzer]
  class-prefixes: [FBSDKBase64, FBSDKBasicUtility, FBSDKCrashHandler, FBSDKLibAnalyzer, FBSDKTypeUtility,
    FBSDKURLSessionTask]
FBSDKLoginKit:
  purl: pkg:cocoapods/FBSDKLoginKit
  classes: [FBSDKLoginManager]
  modules: [FBSDKLoginKit, FacebookLogin]
  class-prefixes: [FBSDKLogin, FBSDKDeviceLogin, FBSDKTooltipView]
FBSDKShareKit:
  purl: pkg:cocoapods/FBSDKShareKit
  classes: [FBSDKShareDialog]
  modules: [FBSDKShareKit]
  class-prefixes: [FBSDKShare, FBSDKHashtag, FBSDKMessageDialog, FBSDKAppInvite, FBSDKGameRequest]
FBAEMKit:
  purl: pkg:cocoapods/FBAEMKit
  classes: [FBAEMReporter]
  modules: [FBAEMKit]
  class-prefixes: [FBAEM]
FBAudienceNetwork:
  purl: pkg:cocoapods/FBAudienceNetwork
  classes: [FBAdSettings, FBInterstitialAd]
  class-prefixes: [FBAdSettings, FBAdView, FBInterstitialAd, FBNativeAd, FBRewardedVideoAd]

# Crash reporting and monitoring
Sentry:
  purl: pkg:cocoapods/Sentry
  classes: [SentryOptions, SentryEnvelopeItem, SentryCrashInstallation]
  class-prefixes: [SentryCrash, SentryAsynchronousOperation, SentryAttachment, SentryAuto, SentryBreadcrumb,
    SentryClient, SentryConcurrentRateLimitsDictionary, SentryCurrentDate, SentryDateUtil, SentryDebugMeta,
    SentryDefaultCurrentDateProvider, SentryDefaultRateLimits, SentryDispatchQueueWrapper, SentryDsn, SentryEnvelope,
    SentryEvent, SentryException, SentryFileContents, SentryFileManager, SentryFrame, SentryGlobalEventProcessor,
    SentryHttpDateParser, SentryHttpTransport, SentryHub, SentryId, SentryInstallation, SentryLevelMapper, SentryLog,
    SentryMechanism, SentryMessage, SentryMeta, SentryMigrateSessionInit, SentryNSURLRequest, SentryOptions,
    SentryQueueableRequestManager, SentryRateLimit, SentryRequestOperation, SentryRetryAfterHeaderParser, SentrySDK,
    SentryScope, SentrySdkInfo, SentrySerialization, SentrySession, SentryStacktrace, SentrySwizzle,
    SentrySystemEventsBreadcrumbs, SentryThread, SentryTransportFactory, SentryUser]
  function-prefixes: [sentrycrash]
Crashlytics:
  purl: pkg:cocoapods/Crashlytics
  classes: [Crashlytics, CLSNetworkClient]
  class-prefixes: [ANSActivity, ANSAnswersController, ANSApplication, ANSAttributeDictionary, ANSBackoffTimer,
    ANSCleanupFilesOperation, ANSCompressLogOperation, ANSCrash, ANSCustomEvent, ANSEvent, ANSFileUtils,
    ANSFirebaseAnalyticsBridge, ANSLifecycleEvent, ANSLogger, ANSMetadata, ANSNetworkRetryHandler,
    ANSPackageLogOperation, ANSPredefinedEvent, ANSRotateCrashMetadataOperation, ANSSettings, ANSStubsForFIRAnalytics,
    ANSTimer, ANSUploadOperation, ANSUploader, ANSWriteEventOperation, CLSAlert, CLSBeta, CLSCodeMapping,
    CLSCrashReportingController, CLSDemangleOperation, CLSFCRAnalytics, CLSFileManager, CLSInternalReport, CLSMachO,
    CLSNetworkClient, CLSPackageReportOperation, CLSProcessReportOperation, CLSReport, CLSReportsController,
    CLSSerializeSymbolicatedFramesOperation, CLSSettings, CLSStackFrame, CLSSymbolResolver, CLSSymbolicationOperation,
    CLSThreadArrayOperation, CLSdSYM, CLSClientBase]
Fabric:
  purl: pkg:cocoapods/Fabric
  classes: [FABNetworkOperation, FABURLBuilder]
  class-prefixes: [CLSURLSession, CLSUserDefaults, FABAppIconUtility, FABApplicationIdentiferModel,
    FABAsynchronousOperation, FABCertificatePinner, FABDownloadAndSaveSettingsOperation, FABIcon,
    FABMultipartMimeStreamEncoder, FABNetwork, FABObfuscator, FABOnboardingOperation, FABSettings, FABURLBuilder]
Bugsnag:
  purl: pkg:cocoapods/Bugsnag
  classes: [BugsnagConfiguration]
  class-prefixes: [BSG, BugsnagClient, BugsnagConfiguration, BugsnagEvent, BugsnagSession, BugsnagBreadcrumb,
    BugsnagBreadcrumbs, BugsnagSystemState, BugsnagMetadata, BugsnagDevice, BugsnagStackframe, BugsnagThread]
  function-prefixes: [bsg_]
KSCrash:
  purl: pkg:cocoapods/KSCrash
  classes: [KSCrashInstallation, KSCrashDoctor]
  class-prefixes: [KSCrash]
  function-prefixes: [kscrash_, kscm_]
PLCrashReporter:
  purl: pkg:cocoapods/PLCrashReporter
  classes: [PLCrashReporter]
  class-prefixes: [PLCrash]
  function-prefixes: [plcrash_]
AppCenter:
  purl: pkg:cocoapods/AppCenter
  classes: [MSACAppCenter, MSAppCenter]
  frameworks: [AppCenterAnalytics, AppCenterCrashes, AppCenterDistribute]
  class-prefixes: [MSAC, MSAppCenter]
Datadog:
  purl: pkg:swift/github.com/DataDog/dd-sdk-ios
  pods: [DatadogCore, DatadogInternal, DatadogRUM, DatadogLogs, DatadogTrace]
  modules: [DatadogCore, DatadogInternal, DatadogRUM, DatadogLogs, DatadogTrace]
NewRelicAgent:
  purl: pkg:cocoapods/NewRelicAgent
  classes: [NewRelicAgentInternal]
  frameworks: [NewRelic]
  class-prefixes: [NewRelicAgentInternal]
Instabug:
  purl: pkg:cocoapods/Instabug
  classes: [Instabug]
Bugtags:
  purl: pkg:cocoapods/Bugtags
  classes: [Bugtags]
  bundles: [Bugtags]

# Analytics and attribution
Mixpanel:
  purl: pkg:cocoapods/Mixpanel
  pods: [Mixpanel-swift]
  classes: [MixpanelPeople]
  types: [Mixpanel.MixpanelInstance]
  class-prefixes: [MixpanelPeople, MixpanelGroup, MixpanelPersistence]
Amplitude:
  purl: pkg:cocoapods/Amplitude
  pods: [Amplitude-iOS, AmplitudeSwift]
  classes: [AMPDatabaseHelper, AMPIdentify]
  modules: [AmplitudeSwift]
  class-prefixes: [AMPBackgroundNotifier, AMPBlockMiddleware, AMPConfigManager, AMPDatabaseHelper,
    AMPDefaultTrackingOptions, AMPDeviceInfo, AMPEventUtils, AMPIdentify, AMPIngestionMetadata, AMPMiddleware, AMPPlan,
    AMPRevenue, AMPServerZoneUtil, AMPTrackingOptions, AMPURLSession, AMPUtils]
Segment:
  purl: pkg:cocoapods/Analytics
  classes: [SEGAnalytics]
  types: [Segment.SegmentDestination]
  class-prefixes: [SEGAES256Crypto, SEGAliasPayload, SEGAnalytics, SEGApplicationLifecyclePayload, SEGBlockMiddleware,
    SEGContext, SEGContinueUserActivityPayload, SEGDestinationMiddleware, SEGFileStorage, SEGGroupPayload,
    SEGHTTPClient, SEGISO8601NanosecondDateFormatter, SEGIdentifyPayload, SEGIntegrationsManager, SEGMiddlewareRunner,
    SEGOpenURLPayload, SEGPayload, SEGReachability, SEGRemoteNotificationPayload, SEGScreenPayload,
    SEGSegmentIntegration, SEGState, SEGStoreKitTracker, SEGTrackPayload, SEGUser, SEGUtils, SEGWebhookIntegration]
PostHog:
  purl: pkg:cocoapods/PostHog
  types: [PostHog.PostHogSDK]
Flurry-iOS-SDK:
  purl: pkg:cocoapods/Flurry-iOS-SDK
  classes: [Flurry, FlurrySessionBuilder]
  class-prefixes: [FlurrySession]
AppsFlyerFramework:
  purl: pkg:cocoapods/AppsFlyerFramework
  classes: [AppsFlyerLib, AppsFlyerTracker]
  frameworks: [AppsFlyerLib]
  bundles: [AppsFlyerLib_Privacy]
  class-prefixes: [AFSDK, AppsFlyerTracker, AppsFlyerAES128Crypto, AppsFlyerCrossPromotionHelper, AppsFlyerDictionary,
    AppsFlyerHTTPClient, AppsFlyerKeychainWrapper, AppsFlyerLib, AppsFlyerLinkGenerator, AppsFlyerProxyManager,
    AppsFlyerRequestCache, AppsFlyerShareInviteHelper, AppsFlyerUtils]
Adjust:
  purl: pkg:cocoapods/Adjust
  classes: [ADJActivityHandler, ADJConfig]
  frameworks: [AdjustSdk]
  class-prefixes: [ADJ]
BranchSDK:
  purl: pkg:cocoapods/BranchSDK
  pods: [Branch]
  classes: [BNCPreferenceHelper, BranchUniversalObject]
  class-prefixes: [BNC, BranchUniversalObject, BranchLinkProperties, BranchOpenRequest, BranchInstallRequest,
    BranchEvent, BranchShortUrl]
AppMetrica:
  purl: pkg:cocoapods/AppMetricaCore
  pods: [AppMetricaCore, YandexMobileMetrica]
  classes: [YMMYandexMetrica, AMAAppMetrica]
  class-prefixes: [YMMYandexMetrica, AMAAppMetrica]
Airbridge:
  purl: pkg:cocoapods/AirBridge
  modules: [Airbridge]

# Advertising
AppLovinSDK:
  purl: pkg:cocoapods/AppLovinSDK
  classes: [ALSdk]
  class-prefixes: [ALSdk]
IronSourceSDK:
  purl: pkg:cocoapods/IronSourceSDK
  classes: [IronSource, ISBaseAdapter]
  frameworks: [IronSource]
  class-prefixes: [ISBaseAdapter, ISAdapterConfig, ISBannerView, ISGlobalData]
UnityAds:
  purl: pkg:cocoapods/UnityAds
  classes: [UnityAds]
  class-prefixes: [UADS]
VungleAds:
  purl: pkg:cocoapods/VungleAds
  pods: [VungleSDK-iOS]
  modules: [VungleAdsSDK]
InMobiSDK:
  purl: pkg:cocoapods/InMobiSDK
  classes: [IMSdk]
  modules: [InMobiSDK]
ChartboostSDK:
  purl: pkg:cocoapods/ChartboostSDK
  classes: [CHBInterstitial]
  class-prefixes: [CHBInterstitial, CHBRewarded, CHBBanner]
Mintegral:
  purl: pkg:cocoapods/MintegralAdSDK
  pods: [MintegralAdSDK]
  classes: [MTGSDK]
  class-prefixes: [MTGSDK]

# Push, engagement and support
OneSignal:
  purl: pkg:cocoapods/OneSignal
  pods: [OneSignalXCFramework]
  classes: [OneSignal, OneSignalClient]
  modules: [OneSignalOSCore, OneSignalUser]
  frameworks: [OneSignalFramework, OneSignalCore, OneSignalExtension, OneSignalOutcomes, OneSignalInAppMessages,
    OneSignalLocation, OneSignalNotifications]
  class-prefixes: [OSAttributedFocusTimeProcessor, OSBackgroundTaskHandlerImpl, OSBaseFocusTimeProcessor,
    OSBoolObservable, OSCachedUniqueOutcome, OSChannelTracker, OSDeviceState, OSDeviceUtils, OSDialogInstanceManager,
    OSDialogRequest, OSDisplayableNotification, OSDynamicTriggerController, OSEmailSubscription, OSFocusCallParams,
    OSFocusInfluenceParam, OSFocusTimeProcessorFactory, OSInAppMessage, OSIndirectInfluence, OSInfluence,
    OSLocationState, OSMessagingController, OSMigrationController, OSNetworkingUtils, OSNotification,
    OSNotificationsManager, OSObservable, OSOutcomeEvent, OSOutcomeEvents, OSOutcomeSource, OSOutcomes,
    OSPendingCallbacks, OSPendingLiveActivityUpdate, OSPermissionChangedInternalObserver, OSPermissionState,
    OSPermissionSubscriptionState, OSPlayerTags, OSPrivacyConsentController, OSReattemptRequest,
    OSRemoteParamController, OSRequestBadgeCount, OSRequestCreateDevice, OSRequestGet, OSRequestInAppMessage,
    OSRequestLiveActivity, OSRequestLoadInAppMessage, OSRequestLogoutEmail, OSRequestOnFocus, OSRequestPostNotification,
    OSRequestReceiveReceipts, OSRequestRegisterUser, OSRequestSend, OSRequestSubmitNotificationOpened,
    OSRequestSyncHashedEmail, OSRequestTrackV1, OSRequestUpdate, OSSMSSubscription, OSSessionManager,
    OSStateSynchronizer, OSStubInAppMessages, OSStubLocation, OSSubscriptionChangedInternalObserver,
    OSSubscriptionState, OSTrackerFactory, OSTrigger, OSUNUserNotificationCenterDelegate,
    OSUnattributedFocusTimeProcessor, OSUserState, OneSignalAppDelegate, OneSignalAttachmentHandler,
    OneSignalCacheCleaner, OneSignalClient, OneSignalConfigManager, OneSignalCoreHelper, OneSignalDialogController,
    OneSignalExtension, OneSignalHelper, OneSignalInAppMessages, OneSignalJailbreakDetection,
    OneSignalLifecycleObserver, OneSignalLiveActivityController, OneSignalLocation, OneSignalLog,
    OneSignalMobileProvision, OneSignalNotificationCategoryController, OneSignalNotificationServiceExtensionHandler,
    OneSignalNotificationSettings, OneSignalNotifications, OneSignalOutcomeEventsController, OneSignalOutcomes,
    OneSignalReachability, OneSignalReceiveReceiptsController, OneSignalRequest, OneSignalSet, OneSignalTrack,
    OneSignalTracker, OneSignalUNUserNotificationCenter, OneSignalUserDefaults, OneSignalViewHelper, OneSignalWebView,
    OneSignalWrapper]
BrazeKit:
  purl: pkg:cocoapods/BrazeKit
  pods: [BrazeUI]
  modules: [BrazeKit, BrazeUI]
  bundles: [BrazeKit]
Airship:
  purl: pkg:cocoapods/Airship
  classes: [UAirship]
  modules: [AirshipCore, AirshipKit]
  class-prefixes: [UAirship]
CleverTap-iOS-SDK:
  purl: pkg:cocoapods/CleverTap-iOS-SDK
  classes: [CleverTapInstanceConfig]
  frameworks: [CleverTapSDK]
  class-prefixes: [CleverTapInstanceConfig, CTInApp, CTPreferences, CTDeviceInfo, CTAES, CTPinnedNSURLSessionDelegate,
    CTCertificatePinning]
Intercom:
  purl: pkg:cocoapods/Intercom
  classes: [ICMUserAttributes]
  class-prefixes: [ICMUserAttributes]
ZendeskSupportSDK:
  purl: pkg:cocoapods/ZendeskSupportSDK
  pods: [ZendeskCoreSDK]
  modules: [ZendeskCoreSDK]

# Payments and subscriptions
Stripe:
  purl: pkg:cocoapods/Stripe
  pods: [StripeCore, StripePayments, StripePaymentSheet, StripePaymentsUI, StripeUICore, StripeApplePay,
    StripeFinancialConnections]
  classes: [STPAPIClient, STPPaymentCardTextField]
  modules: [StripeCore, StripePayments, StripePaymentSheet, StripePaymentsUI, StripeUICore, StripeApplePay,
    StripeFinancialConnections]
  types: [Stripe.STPPaymentContext]
  class-prefixes: [STP]
Braintree:
  purl: pkg:cocoapods/Braintree
  classes: [BTAPIClient]
  modules: [BraintreeCore, BraintreeCard, BraintreePayPal]
  class-prefixes: [BTAPIClient, BTAPIPinnedCertificates, BTHTTP, BTGraphQLHTTP, BTClientToken, BTCardClient, BTPayPal,
    BTThreeDSecure, BTVenmo]
PayPal-iOS-SDK:
  purl: pkg:cocoapods/PayPal-iOS-SDK
  classes: [PayPalMobile, PayPalPaymentViewController]
  class-prefixes: [PayPalMobile, PayPalPaymentViewController, PayPalConfiguration, PayPalFuturePaymentViewController]
CardIO:
  purl: pkg:cocoapods/CardIO
  classes: [CardIOPaymentViewController]
  class-prefixes: [CardIO]
razorpay-pod:
  purl: pkg:cocoapods/razorpay-pod
  types: [Razorpay.RazorpayCheckout]
  frameworks: [Razorpay]
RevenueCat:
  purl: pkg:cocoapods/RevenueCat
  classes: [RCPurchases]
  modules: [RevenueCat, RevenueCatUI]
  bundles: [RevenueCat_RevenueCat]
  class-prefixes: [RCPurchases]
PurchasesHybridCommon:
  purl: pkg:cocoapods/PurchasesHybridCommon
  modules: [PurchasesHybridCommon]
  class-prefixes: [RCCommonFunctionality, RCErrorContainer]
ApphudSDK:
  purl: pkg:cocoapods/ApphudSDK
  modules: [ApphudSDK]
SwiftyStoreKit:
  purl: pkg:cocoapods/SwiftyStoreKit
  modules: [SwiftyStoreKit]

# Back ends and maps
AWSCore:
  purl: pkg:cocoapods/AWSCore
  classes: [AWSServiceConfiguration, AWSURLSessionManager]
  class-prefixes: [AWSServiceConfiguration, AWSURLSessionManager, AWSSignature, AWSMTL]
Amplify:
  purl: pkg:swift/github.com/aws-amplify/amplify-swift
  modules: [AWSPluginsCore, AWSCognitoAuthPlugin]
Parse:
  purl: pkg:cocoapods/Parse
  classes: [PFObject, ParseClientConfiguration]
  class-prefixes: [ParseClientConfiguration, PFObject, PFUser, PFQuery, PFREST, PFFile, PFInstallation, PFKeychainStore,
    PFURLSession, PFSQLite, PFOffline, PFCurrent, PFInternalUtils, PFPush]
Supabase:
  purl: pkg:swift/github.com/supabase/supabase-swift
  modules: [PostgREST]
  types: [Supabase.SupabaseClient, Auth.AuthAdmin, Realtime.RealtimeClientV2, Storage.SupabaseStorageClient]
Mapbox:
  purl: pkg:cocoapods/MapboxMaps
  pods: [MapboxMaps, Mapbox-iOS-SDK]
  modules: [MapboxMaps]
  bundles: [MapboxMapsResources]

# Chinese SDKs
Umeng:
  purl: pkg:cocoapods/UMCommon
  pods: [UMCommon, UMCCommon, UMengAnalytics, UMengAnalytics-NO-IDFA, UMengSocial]
  classes: [MobClick, UMConfigure, UMessage, UMSocialData]
  frameworks: [UMMobClick]
  class-prefixes: [MobClickApp, MobClickConfig, MobClickEnvelope, MobClickEvent, MobClickGameAnalytics,
    MobClickInternal, MobClickJob, MobClickLocation, MobClickSession, MobClickSocialAnalytics, MobClickSocialOperation,
    MobClickSocialWeibo, MobClickUtility, DplusMobClick, UMConfigure, UMessage, UMSocial, UMSns, UMAN, UMANetWork,
    UmengUncaughtExceptionHandler, umeng, UMADplus, UMAOCTools, UMAggregatedValue, UMAnalyticsConfig, UMCachedDB,
    UMCardMessage, UMDispatchEvent, UMEnvelope, UMEventMgr, UMGameLevel, UMHashArray, UMHelper, UMPADTool,
    UMPADViewController, UMPActionModel, UMPAlertView, UMPBaseModel, UMPCard, UMPCoreData, UMPInstallation,
    UMPIntermediateLogic, UMPLaunch, UMPMessage, UMPMsgInfoModel, UMPNetworkLogic, UMPPolicyModel, UMPSession, UMPTools,
    UMPWebImageDownloader, UMPayloadBuild, UMPushManager, UMTBinaryProtocol, UMTException, UMTId, UMTImprint,
    UMTMemoryBuffer, UMTProtocol, UMTResponse, UMTTransportException, UMTumeng_analyticsConstants, UMUaDB,
    UMWorkDispatch]
  domains: [umeng.com, umengcloud.com, umsns.com]
WechatOpenSDK:
  purl: pkg:cocoapods/WechatOpenSDK
  classes: [WXApi, WXMediaMessage]
  class-prefixes: [MTAWX, WXMediaMessage, WXApiNSStringURLArgumentsAdditions, AppCommunicate, GetMessageFromWXReq,
    GetMessageFromWXResp, LaunchFromWXReq, MMApiRegister, SendAuthReq, SendAuthResp, SendMessageToWXReq,
    SendMessageToWXResp, ShowMessageFromWXReq, ShowMessageFromWXResp, WXAppExtendObject, WXAuthInternal, WXCardItem,
    WXEmoticonObject, WXFileObject, WXImageObject, WXMediaInternalMessage, WXMusicObject, WXUIWebViewControll,
    WXVideoObject, WXWebpageObject, WapAuthHandler, WeChatApiUtil]
  domains: [pingma.qq.com]
TencentOpenAPI:
  purl: pkg:generic/TencentOpenAPI
  classes: [TencentOAuth, QQApiInterface]
  bundles: [TencentOpenApi_IOS_Bundle]
  class-prefixes: [QQApiInterface, QQApiObject, QQApiURLObject, TencentApiInterface, TCAPIRequest]
Bugly:
  purl: pkg:cocoapods/Bugly
  classes: [Bugly, BuglyConfig]
  class-prefixes: [BuglyConfig, BuglyLog, BLY]
  domains: [bugly.qq.com]
Weibo_SDK:
  purl: pkg:cocoapods/Weibo_SDK
  classes: [WeiboSDK, WBAuthorizeRequest]
  bundles: [WeiboSDK]
  class-prefixes: [WBSDK, WBAuthorizeRequest, WBAuthorizeResponse, WBBaseRequest, WBBaseResponse, WBDataTransferObject,
    WBHttpRequest, WBSendMessageToWeibo, WBProvideMessageForWeibo]
AlipaySDK-iOS:
  purl: pkg:cocoapods/AlipaySDK-iOS
  classes: [AlipaySDK]
  frameworks: [AlipaySDK]
  bundles: [AlipaySDK]
  class-prefixes: [APay, APKKeychainBindings, APHTTPRequestOperation, APJSONRequestOperation, APURLConnectionOperation]
UTDID:
  purl: pkg:cocoapods/UTDID
  classes: [UTDevice]
  class-prefixes: [UTDevice]
UnionPay:
  purl: pkg:generic/UPPaymentControl
  classes: [UPPaymentControl]
BaiduMapKit:
  purl: pkg:cocoapods/BaiduMapKit
  classes: [BMKMapManager]
  class-prefixes: [BMK]
BaiduMobStat:
  purl: pkg:cocoapods/BaiduMobStat
  classes: [BaiduMobStat]
AMap:
  purl: pkg:cocoapods/AMapFoundation
  pods: [AMapFoundation, AMap3DMap, AMap2DMap, AMapLocation, AMapSearch]
  classes: [AMapServices, MAMapView]
  frameworks: [AMapFoundationKit, MAMapKit]
  class-prefixes: [AMapServices, AMapAnalytics, AMapFoundation, AMapLocationManager, AMapLocationUpload, AMapSearchAES,
    AMapSearchMD5, MAMapView]
JPush:
  purl: pkg:cocoapods/JPush
  classes: [JPUSHService]
  class-prefixes: [JPUSH, JPushNotification]
JCore:
  purl: pkg:cocoapods/JCore
  classes: [JCOREPersistence, JCORETcpClient]
  class-prefixes: [JCORE]
Getui:
  purl: pkg:cocoapods/GTSDK
  pods: [GTSDK]
  classes: [GeTuiSdk]
ShareSDK:
  purl: pkg:cocoapods/mob_sharesdk
  pods: [mob_sharesdk, ShareSDK3]
  classes: [ShareSDK, ShareSDKConnector]
  frameworks: [ShareSDKConnector, ShareSDKExtension, ShareSDKUI]
  bundles: [ShareSDK]
  class-prefixes: [SSDK, SSUI, ShareSDKConnector, ShareSDKUI, SSPWeChatProxy, SSPQQProxy, SSPSinaWeiboProxy]
MOBFoundation:
  purl: pkg:cocoapods/MOBFoundation
  classes: [MOBFDevice, MOBFHttpService]
  frameworks: [MOBFoundationEx]
  class-prefixes: [MOBF]
RongCloudIM:
  purl: pkg:cocoapods/RongCloudIM
  classes: [RCIMClient, RCCoreClient]
  frameworks: [RongIMLib, RongIMKit, RongIMLibCore]
  class-prefixes: [RCIMClient, RCCoreClient]
EaseMob:
  purl: pkg:cocoapods/HyphenateChat
  pods: [HyphenateChat, Hyphenate, HyphenateLite]
  classes: [EMChatroomOptions, EaseMob]
  class-prefixes: [EMClient, EMChatroomOptions]
NIMSDK:
  purl: pkg:cocoapods/NIMSDK
  classes: [NIMSDK]
Pangle:
  purl: pkg:cocoapods/Ads-CN
  pods: [Ads-CN, Ads-Global, Bytedance-UnionAD]
  classes: [BUAdSDKManager, PAGSdk]
  frameworks: [BUAdSDK, PAGAdSDK]
  class-prefixes: [BUAdSDK, PAGSdk]
GDTMobSDK:
  purl: pkg:cocoapods/GDTMobSDK
  classes: [GDTSDKConfig, GDTSplashAd]
  class-prefixes: [GDTSDKConfig, GDTSplashAd]
AliyunOSSiOS:
  purl: pkg:cocoapods/AliyunOSSiOS
  classes: [OSSFederationToken, OSSNetworkingRequestDelegate]
  class-prefixes: [OSSAbortMultipartUpload, OSSAllRequestNeededMessage, OSSAppendObject, OSSCancellationToken,
    OSSClient, OSSCompleteMultipartUpload, OSSCopyObject, OSSCreateBucket, OSSCustomSignerCredentialProvider, OSSDelete,
    OSSExecutor, OSSFederation, OSSGetBucket, OSSGetObject, OSSGetService, OSSHeadObject, OSSHttpResponseParser,
    OSSHttpdns, OSSIPv6, OSSInitMultipartUpload, OSSListParts, OSSLog, OSSNetworking, OSSPartInfo,
    OSSPlainTextAKSKPairCredentialProvider, OSSPutObject, OSSRange, OSSReachabilityManager, OSSRequest, OSSResult,
    OSSResumableUpload, OSSSignerInterceptor, OSSStsTokenCredentialProvider, OSSSyncMutableDictionary, OSSTask,
    OSSTimeSkewedFixingInterceptor, OSSUASettingInterceptor, OSSURLRequestRetryHandler, OSSUploadPartRequest,
    OSSUploadPartResult, OSSUtil, OSSXMLDictionaryParser]
Qiniu:
  purl: pkg:cocoapods/Qiniu
  classes: [QNUploadManager]
  class-prefixes: [QNAutoZone, QNConcurrentResumeUpload, QNConfiguration, QNCrc32, QNDnsCache, QNDnsNetworkAddress,
    QNDnsPrefetch, QNEtag, QNFileRecorder, QNFixedZone, QNFormUpload, QNHttpRegionRequest, QNHttpSingleRequest,
    QNPartsUpload, QNReportConfig, QNReportItem, QNRequestTransaction, QNResponseInfo, QNServerConfig, QNServerDns,
    QNServerDohConfig, QNServerRegionConfig, QNServerUdpDnsConfig, QNServerUserConfig, QNUpToken, QNUploadBlock,
    QNUploadData, QNUploadDomainRegion, QNUploadInfo, QNUploadIpGroup, QNUploadManager, QNUploadMetrics, QNUploadOption,
    QNUploadRegionRequestMetrics, QNUploadRequest, QNUploadServer, QNUploadSingleRequestMetrics, QNUploadSource,
    QNUploadSystemClient, QNUploadTaskMetrics, QNUrlSafeBase64, QNUtils, QNZone, QNZonesInfo]
iFlytek:
  purl: pkg:generic/iflyMSC
  classes: [IFlySpeechUtility]
  frameworks: [iflyMSC]
  class-prefixes: [IFly]
TalkingData:
  purl: pkg:cocoapods/TalkingData
  classes: [TalkingData, TalkingDataSDK]
SensorsAnalyticsSDK:
  purl: pkg:cocoapods/SensorsAnalyticsSDK
  classes: [SensorsAnalyticsSDK]
  class-prefixes: [SensorsAnalyticsSDK, SAAESEncryptor, SARSAEncryptor, SAECCEncryptor, SAEncryptManager,
    SASecurityPolicy, SAHTTPSession, SAKeyChainItemWrapper, SAEventStore, SAConfigOptions, SAIdentifier]
LeanCloud:
  purl: pkg:cocoapods/AVOSCloud
  pods: [AVOSCloud]
  classes: [AVOSCloud]
  bundles: [AVOSCloud]
  class-prefixes: [AVOSCloud]
BmobSDK:
  purl: pkg:cocoapods/BmobSDK
  classes: [BmobObject, BmobQuery, Bmob]
  class-prefixes: [BmobObject, BmobQuery, BmobUser, BmobFile, BmobInstallation]

# Cross-platform runtimes
Flutter:
  purl: pkg:github/flutter/flutter
  classes: [FlutterViewController, FlutterMethodChannel]
  function-prefixes: ["flutter::"]
React Native:
  purl: pkg:cocoapods/React-Core
  pods: [React, React-Core, React-CoreModules, React-cxxreact, React-jsi, React-jsiexecutor, React-jsinspector,
    React-RCTAnimation, React-RCTBlob, React-RCTImage, React-RCTLinking, React-RCTNetwork, React-RCTSettings,
    React-RCTText, React-RCTVibration, ReactCommon, RCTTypeSafety, FBReactNativeSpec]
  classes: [RCTBridge, RCTUIManager]
  frameworks: [ReactNativeDependencies, RCTAnimation, RCTBlob, RCTImage, RCTLinking, RCTNetwork, RCTSettings, RCTText,
    RCTVibration, cxxreact, jsi, jsinspector, jsireact]
  bundles: [React-Core_privacy]
  class-prefixes: [RCTAccessibilityManager, RCTActionSheetManager, RCTActivityIndicatorView, RCTAdditionAnimatedNode,
    RCTAlertController, RCTAlertManager, RCTAnimatedImage, RCTAnimatedNode, RCTAppState, RCTAppearance,
    RCTAsyncLocalStorage, RCTBackedTextFieldDelegateAdapter, RCTBackedTextViewDelegateAdapter, RCTBaseText,
    RCTBlobManager, RCTBridge, RCTBundleURLProvider, RCTClipboard, RCTComponentData, RCTComponentEvent, RCTConvert,
    RCTCustomScrollView, RCTCxxBridge, RCTCxxConvert, RCTCxxMethod, RCTCxxModule, RCTDataRequestHandler, RCTDatePicker,
    RCTDecayAnimation, RCTDevLoadingView, RCTDevMenu, RCTDevSettings, RCTDeviceInfo, RCTDiffClampAnimatedNode,
    RCTDisplayLink, RCTDisplayWeakRefreshable, RCTDivisionAnimatedNode, RCTErrorInfo, RCTEventAnimation,
    RCTEventDispatcher, RCTEventEmitter, RCTExceptionsManager, RCTFileReaderModule, RCTFileRequestHandler, RCTFont,
    RCTFrameAnimation, RCTFrameUpdate, RCTGIFCoderFrame, RCTGIFImageDecoder, RCTHTTPFormDataHelper,
    RCTHTTPRequestHandler, RCTI18nManager, RCTI18nUtil, RCTImageCache, RCTImageEditingManager, RCTImageLoader,
    RCTImageShadowView, RCTImageSource, RCTImageStoreManager, RCTImageURLLoaderRequest, RCTImageView, RCTInputAccessory,
    RCTInterpolationAnimatedNode, RCTJSStackFrame, RCTJavaScriptLoader, RCTKeyCommands, RCTKeyboardObserver,
    RCTLayoutAnimation, RCTLinkingManager, RCTLoadingProgress, RCTLocalAssetImageLoader, RCTLogBox, RCTManagedPointer,
    RCTMaskedView, RCTMethodArgument, RCTModalHost, RCTModuleData, RCTModuleMethod, RCTModuloAnimatedNode,
    RCTMultilineTextInputView, RCTMultipartDataTask, RCTMultipartStreamReader, RCTMultiplicationAnimatedNode,
    RCTNativeAnimatedModule, RCTNativeAnimatedNodesManager, RCTNetworkTask, RCTNetworking, RCTParserUtils,
    RCTPerformanceLogger, RCTPicker, RCTPlatform, RCTProgressViewManager, RCTPropsAnimatedNode, RCTRawTextShadowView,
    RCTRawTextViewManager, RCTRedBox, RCTRefreshControl, RCTRootContentView, RCTRootShadowView, RCTRootView,
    RCTSRIOConsumer, RCTSRRunLoopThread, RCTSRWebSocket, RCTSafeArea, RCTScrollContent, RCTScrollEvent, RCTScrollView,
    RCTSegmentedControl, RCTSettingsManager, RCTShadowView, RCTSinglelineTextInputView, RCTSlider, RCTSource,
    RCTSpringAnimation, RCTStatusBarManager, RCTStyleAnimatedNode, RCTSubtractionAnimatedNode, RCTSurface, RCTSwitch,
    RCTTVNavigationEventEmitter, RCTTextAttributes, RCTTextSelection, RCTTextShadowView, RCTTextView, RCTTimer,
    RCTTiming, RCTTouchEvent, RCTTouchHandler, RCTTrackingAnimatedNode, RCTTransformAnimatedNode, RCTTurboModuleManager,
    RCTTypedModuleConstants, RCTUIImageViewAnimated, RCTUIManager, RCTUIText, RCTUtilsUIOverride, RCTValueAnimatedNode,
    RCTVibration, RCTView, RCTVirtualTextShadowView, RCTVirtualTextViewManager, RCTWeakProxy, RCTWebSocketModule,
    RCTWrapperViewController]
  function-prefixes: ["facebook::react::", "facebook::jsi::"]
hermes:
  purl: pkg:cocoapods/hermes-engine
  pods: [hermes-engine]
  frameworks: [hermesvm]
  function-prefixes: ["facebook::hermes::"]
Yoga:
  purl: pkg:cocoapods/Yoga
  frameworks: [yoga]
  symbols: [YGNodeCalculateLayout]
  function-prefixes: [YGNode, YGConfig, "facebook::yoga::"]
RCT-Folly:
  purl: pkg:cocoapods/RCT-Folly
  pods: [Folly]
  frameworks: [folly]
  function-prefixes: ["folly::"]
glog:
  purl: pkg:cocoapods/glog
  strings: ["Log file created at: "]
DoubleConversion:
  purl: pkg:cocoapods/DoubleConversion
  function-prefixes: ["double_conversion::"]
Expo:
  purl: pkg:cocoapods/Expo
  pods: [ExpoModulesCore, EXConstants, ExpoFileSystem, EXUpdates]
  modules: [ExpoModulesCore]
  bundles: [EXConstants]
Cordova:
  purl: pkg:cocoapods/Cordova
  classes: [CDVViewController, CDVPlugin]
  class-prefixes: [CDVAppDelegate, CDVBackupInfo, CDVCommand, CDVConfigParser, CDVGestureHandler, CDVHandleOpenURL,
    CDVIntentAndNavigationFilter, CDVInvokedUrlCommand, CDVLaunchScreen, CDVLocalStorage, CDVLogger, CDVPlugin,
    CDVTimer, CDVUIWebView, CDVURLProtocol, CDVURLSchemeHandler, CDVUserAgentUtil, CDVViewController, CDVWebView,
    CDVWhitelist, CDVWKWebViewEngine, CDVWKWebViewUIDelegate, CDVWKWeakScriptMessageHandler]
Capacitor:
  purl: pkg:cocoapods/Capacitor
  pods: [CapacitorCordova]
  classes: [CAPPlugin, CAPPluginCall]
  types: [Capacitor.CapacitorBridge]
  class-prefixes: [CAPPlugin, CAPBridge, CAPInstance, CAPCookiesPlugin, CAPHttpPlugin, CAPConsolePlugin,
    CAPWebViewPlugin]
NativeScript:
  purl: pkg:github/nativescript/ios
  classes: [TNSRuntime]
  frameworks: [TNSWidgets]
  class-prefixes: [TNSRuntime, TNSWorkerRuntime]
Unity:
  purl: pkg:generic/unity
  classes: [UnityAppController]
  class-prefixes: [UnityAppController, UnityWebRequestDelegate]
Xamarin:
  purl: pkg:github/dotnet/macios
  classes: [XamarinAssociatedObject]
  symbols: [xamarin_main]
  function-prefixes: [xamarin_]
Kotlin/Native:
  purl: pkg:github/jetbrains/kotlin
  classes: [KotlinBase]
Cocos2d-x:
  purl: pkg:github/cocos2d/cocos2d-x
  classes: [CCEAGLView]
  class-prefixes: [CCEAGLView]
  function-prefixes: ["cocos2d::"]

# Flutter plugins
audio_session:
  purl: pkg:cocoapods/audio_session
  classes: [AudioSessionPlugin]
  class-prefixes: [AudioSessionPlugin, DarwinAudioSession]
audioplayers:
  purl: pkg:cocoapods/audioplayers
  pods: [audioplayers_darwin]
  classes: [AudioplayersPlugin]
  modules: [audioplayers, audioplayers_darwin]
  class-prefixes: [AudioplayersPlugin]
camera_avfoundation:
  purl: pkg:cocoapods/camera_avfoundation
  classes: [FLTCam]
  modules: [camera_avfoundation]
  class-prefixes: [FLTCam, FLTImageStreamHandler, FLTSavePhotoDelegate, FLTThreadSafe, FCPPlatform]
cloud_firestore:
  purl: pkg:cocoapods/cloud_firestore
  classes: [FLTFirebaseFirestorePlugin]
  class-prefixes: [FLTFirebaseFirestore]
connectivity_plus:
  purl: pkg:cocoapods/connectivity_plus
  modules: [connectivity_plus]
  class-prefixes: [ConnectivityPlusPlugin]
device_info_plus:
  purl: pkg:cocoapods/device_info_plus
  classes: [FPPDeviceInfoPlusPlugin, FLTDeviceInfoPlusPlugin]
  class-prefixes: [FPPDeviceInfoPlusPlugin, FLTDeviceInfoPlusPlugin]
file_picker:
  purl: pkg:cocoapods/file_picker
  bundles: [file_picker_ios_privacy]
  class-prefixes: [FilePickerPlugin]
firebase_analytics:
  purl: pkg:cocoapods/firebase_analytics
  classes: [FLTFirebaseAnalyticsPlugin]
  modules: [firebase_analytics]
  class-prefixes: [FLTFirebaseAnalytics]
firebase_auth:
  purl: pkg:cocoapods/firebase_auth
  classes: [FLTFirebaseAuthPlugin]
  class-prefixes: [FLTFirebaseAuth]
firebase_core:
  purl: pkg:cocoapods/firebase_core
  classes: [FLTFirebaseCorePlugin]
  class-prefixes: [FLTFirebaseCore, FLTFirebasePlugin, FLTFirebaseMethodCallResult]
firebase_crashlytics:
  purl: pkg:cocoapods/firebase_crashlytics
  classes: [FLTFirebaseCrashlyticsPlugin]
  class-prefixes: [FLTFirebaseCrashlytics]
firebase_database:
  purl: pkg:cocoapods/firebase_database
  classes: [FLTFirebaseDatabasePlugin]
  class-prefixes: [FLTFirebaseDatabase]
firebase_messaging:
  purl: pkg:cocoapods/firebase_messaging
  classes: [FLTFirebaseMessagingPlugin]
  class-prefixes: [FLTFirebaseMessaging]
firebase_storage:
  purl: pkg:cocoapods/firebase_storage
  classes: [FLTFirebaseStoragePlugin]
  class-prefixes: [FLTFirebaseStorage]
flutter_downloader:
  purl: pkg:cocoapods/flutter_downloader
  classes: [FlutterDownloaderPlugin]
  class-prefixes: [FlutterDownloaderPlugin]
flutter_facebook_auth:
  purl: pkg:cocoapods/flutter_facebook_auth
  modules: [flutter_facebook_auth]
  class-prefixes: [FlutterFacebookAuthPlugin]
flutter_inappwebview:
  purl: pkg:cocoapods/flutter_inappwebview
  pods: [flutter_inappwebview_ios]
  modules: [flutter_inappwebview, flutter_inappwebview_ios]
  class-prefixes: [InAppWebViewFlutterPlugin]
flutter_local_notifications:
  purl: pkg:cocoapods/flutter_local_notifications
  classes: [FlutterLocalNotificationsPlugin]
  class-prefixes: [FlutterLocalNotifications]
flutter_native_splash:
  purl: pkg:cocoapods/flutter_native_splash
  classes: [FlutterNativeSplashPlugin]
  class-prefixes: [FlutterNativeSplashPlugin]
flutter_secure_storage:
  purl: pkg:cocoapods/flutter_secure_storage
  pods: [flutter_secure_storage_darwin]
  classes: [FlutterSecureStoragePlugin]
  modules: [flutter_secure_storage, flutter_secure_storage_darwin]
  class-prefixes: [FlutterSecureStoragePlugin]
flutter_webview_plugin:
  purl: pkg:cocoapods/flutter_webview_plugin
  classes: [FlutterWebviewPlugin]
  class-prefixes: [FlutterWebviewPlugin, FLTCommunityJavaScriptChannel]
fluttertoast:
  purl: pkg:cocoapods/fluttertoast
  classes: [FluttertoastPlugin]
  class-prefixes: [FluttertoastPlugin]
geocoding_ios:
  purl: pkg:cocoapods/geocoding_ios
  class-prefixes: [GeocodingPlugin]
geolocator_apple:
  purl: pkg:cocoapods/geolocator_apple
  classes: [GeolocatorPlugin]
  class-prefixes: [GeolocatorPlugin, GeolocationHandler, PositionStreamHandler]
google_maps_flutter_ios:
  purl: pkg:cocoapods/google_maps_flutter_ios
  pods: [google_maps_flutter]
  classes: [FLTGoogleMapsPlugin]
  class-prefixes: [FLTGoogleMap, FLTGoogleMaps]
google_mobile_ads:
  purl: pkg:cocoapods/google_mobile_ads
  classes: [FLTGoogleMobileAdsPlugin]
  class-prefixes: [FLTGoogleMobileAds, FLTAd, FLTGAM, FLTGAD]
google_sign_in_ios:
  purl: pkg:cocoapods/google_sign_in_ios
  pods: [google_sign_in]
  classes: [FLTGoogleSignInPlugin]
  class-prefixes: [FLTGoogleSignInPlugin]
image_picker_ios:
  purl: pkg:cocoapods/image_picker_ios
  pods: [image_picker]
  classes: [FLTImagePickerPlugin]
  class-prefixes: [FLTImagePicker, FLTPHPicker]
in_app_purchase_storekit:
  purl: pkg:cocoapods/in_app_purchase_storekit
  pods: [in_app_purchase]
  classes: [FIAPaymentQueueHandler]
  modules: [in_app_purchase_storekit]
  class-prefixes: [FIAP, FIAPaymentQueueHandler, FIAObjectTranslator]
in_app_review:
  purl: pkg:cocoapods/in_app_review
  class-prefixes: [InAppReviewPlugin]
just_audio:
  purl: pkg:cocoapods/just_audio
  classes: [JustAudioPlugin]
  class-prefixes: [JustAudioPlugin, UriAudioSource, IndexedAudioSource]
local_auth:
  purl: pkg:cocoapods/local_auth
  pods: [local_auth_ios, local_auth_darwin]
  classes: [FLTLocalAuthPlugin, FLALocalAuthPlugin]
  modules: [local_auth_darwin]
  class-prefixes: [FLTLocalAuthPlugin, FLALocalAuthPlugin]
onesignal_flutter:
  purl: pkg:cocoapods/onesignal_flutter
  classes: [OSFlutterTagsController]
  class-prefixes: [OSFlutter, OneSignalPlugin]
package_info:
  purl: pkg:cocoapods/package_info
  classes: [FLTPackageInfoPlugin]
  class-prefixes: [FLTPackageInfoPlugin]
package_info_plus:
  purl: pkg:cocoapods/package_info_plus
  classes: [FPPPackageInfoPlusPlugin, FLTPackageInfoPlusPlugin]
  class-prefixes: [FPPPackageInfoPlusPlugin, FLTPackageInfoPlusPlugin]
path_provider:
  purl: pkg:cocoapods/path_provider
  pods: [path_provider_ios, path_provider_foundation]
  classes: [FLTPathProviderPlugin]
  modules: [path_provider_foundation]
  class-prefixes: [FLTPathProvider]
permission_handler_apple:
  purl: pkg:cocoapods/permission_handler_apple
  pods: [permission_handler]
  classes: [AudioVideoPermissionStrategy]
  class-prefixes: [PermissionHandlerPlugin, AppTrackingTransparencyPermissionStrategy, AudioVideoPermissionStrategy,
    BluetoothPermissionStrategy, ContactPermissionStrategy, CriticalAlertsPermissionStrategy, EventPermissionStrategy,
    LocationPermissionStrategy, MediaLibraryPermissionStrategy, NotificationPermissionStrategy, PhonePermissionStrategy,
    PhotoPermissionStrategy, SensorPermissionStrategy, SpeechPermissionStrategy, StoragePermissionStrategy,
    UnknownPermissionStrategy]
share_plus:
  purl: pkg:cocoapods/share_plus
  classes: [FPPSharePlusPlugin, FLTSharePlusPlugin]
  class-prefixes: [FPPSharePlusPlugin, FLTSharePlusPlugin, SharePlusData]
shared_preferences:
  purl: pkg:cocoapods/shared_preferences
  pods: [shared_preferences_ios, shared_preferences_foundation]
  classes: [FLTSharedPreferencesPlugin]
  modules: [shared_preferences_foundation]
  class-prefixes: [FLTSharedPreferencesPlugin]
sign_in_with_apple:
  purl: pkg:cocoapods/sign_in_with_apple
  modules: [sign_in_with_apple]
  class-prefixes: [SignInWithApplePlugin]
sqflite:
  purl: pkg:cocoapods/sqflite
  pods: [sqflite_darwin]
  classes: [SqflitePlugin]
  class-prefixes: [Sqflite]
url_launcher:
  purl: pkg:cocoapods/url_launcher
  pods: [url_launcher_ios]
  classes: [FLTURLLauncherPlugin, FLTUrlLauncherPlugin]
  modules: [url_launcher_ios]
  class-prefixes: [FLTURLLauncherPlugin, FLTUrlLauncherPlugin, FLTURLLaunchSession, FLTUrlLaunchSession]
video_player_avfoundation:
  purl: pkg:cocoapods/video_player_avfoundation
  pods: [video_player]
  classes: [FLTVideoPlayerPlugin, FVPVideoPlayerPlugin]
  modules: [video_player_avfoundation]
  class-prefixes: [FVP, FLTVideoPlayer, FLTAVFoundationVideoPlayer]
wakelock:
  purl: pkg:cocoapods/wakelock
  classes: [WakelockPlugin]
  class-prefixes: [WakelockPlugin, FLTWakelock]
wakelock_plus:
  purl: pkg:cocoapods/wakelock_plus
  classes: [WakelockPlusPlugin]
  class-prefixes: [WakelockPlusPlugin]
webview_flutter_wkwebview:
  purl: pkg:cocoapods/webview_flutter_wkwebview
  pods: [webview_flutter]
  classes: [FLTWebViewFlutterPlugin]
  modules: [webview_flutter_wkwebview]
  class-prefixes: [FWF, FLTWebViewFlutterPlugin, FLTWebViewController, FLTWebViewFactory, FLTWK, FLTCookieManager,
    FLTJavaScriptChannel]

# React Native and Expo modules
CodePush:
  purl: pkg:cocoapods/CodePush
  classes: [CodePushPackage]
  class-prefixes: [CodePushPackage]
ExpoLocalAuthentication:
  purl: pkg:cocoapods/ExpoLocalAuthentication
  modules: [ExpoLocalAuthentication]
ExpoSecureStore:
  purl: pkg:cocoapods/ExpoSecureStore
  modules: [ExpoSecureStore]
RNCAsyncStorage:
  purl: pkg:cocoapods/RNCAsyncStorage
  classes: [RNCAsyncStorage]
  class-prefixes: [RNCAsyncStorage]
RNCClipboard:
  purl: pkg:cocoapods/RNCClipboard
  classes: [RNCClipboard]
  class-prefixes: [RNCClipboard]
RNDeviceInfo:
  purl: pkg:cocoapods/RNDeviceInfo
  classes: [RNDeviceInfo]
  class-prefixes: [RNDeviceInfo, DeviceUID]
RNFBApp:
  purl: pkg:cocoapods/RNFBApp
  classes: [RNFBAppModule]
  class-prefixes: [RNFB]
RNFS:
  purl: pkg:cocoapods/RNFS
  classes: [RNFSManager]
  class-prefixes: [RNFS]
RNGestureHandler:
  purl: pkg:cocoapods/RNGestureHandler
  classes: [RNGestureHandlerModule]
  class-prefixes: [RNGestureHandler]
RNKeychain:
  purl: pkg:cocoapods/RNKeychain
  classes: [RNKeychainManager]
  class-prefixes: [RNKeychainManager]
RNReanimated:
  purl: pkg:cocoapods/RNReanimated
  classes: [REAModule, REANodesManager]
  class-prefixes: [REAModule, REANode, REANodesManager]
RNScreens:
  purl: pkg:cocoapods/RNScreens
  classes: [RNSScreenView]
  class-prefixes: [RNSScreen]
RNSentry:
  purl: pkg:cocoapods/RNSentry
  classes: [RNSentry]
  class-prefixes: [RNSentry]
RNSVG:
  purl: pkg:cocoapods/RNSVG
  classes: [RNSVGNode]
  class-prefixes: [RNSVG]
react-native-biometrics:
  purl: pkg:cocoapods/react-native-biometrics
  classes: [ReactNativeBiometrics]
  class-prefixes: [ReactNativeBiometrics]
react-native-blob-util:
  purl: pkg:cocoapods/react-native-blob-util
  classes: [ReactNativeBlobUtil]
  class-prefixes: [ReactNativeBlobUtil]
react-native-config:
  purl: pkg:cocoapods/react-native-config
  classes: [ReactNativeConfig]
  class-prefixes: [ReactNativeConfig]
react-native-netinfo:
  purl: pkg:cocoapods/react-native-netinfo
  classes: [RNCNetInfo]
  class-prefixes: [RNCNetInfo, RNCConnectionState]
react-native-safe-area-context:
  purl: pkg:cocoapods/react-native-safe-area-context
  classes: [RNCSafeAreaProvider]
  class-prefixes: [RNCSafeArea]
react-native-webview:
  purl: pkg:cocoapods/react-native-webview
  classes: [RNCWebViewManager]
  class-prefixes: [RNCWebView, RNCWKProcessPoolManager, RNCWeakScriptMessageDelegate]
rn-fetch-blob:
  purl: pkg:cocoapods/rn-fetch-blob
  classes: [RNFetchBlob]
  class-prefixes: [RNFetchBlob]

# Capacitor and Cordova plugins
CapacitorApp:
  purl: pkg:cocoapods/CapacitorApp
  modules: [CapacitorApp]
  types: [AppPlugin.AppPlugin]
CapacitorBrowser:
  purl: pkg:cocoapods/CapacitorBrowser
  classes: [CAPBrowserPlugin]
  modules: [CapacitorBrowser]
  types: [BrowserPlugin.CAPBrowserPlugin]
  class-prefixes: [CAPBrowserPlugin]
CapacitorCamera:
  purl: pkg:cocoapods/CapacitorCamera
  classes: [CAPCameraPlugin]
  modules: [CapacitorCamera]
  class-prefixes: [CAPCameraPlugin]
CapacitorDevice:
  purl: pkg:cocoapods/CapacitorDevice
  modules: [CapacitorDevice]
  types: [DevicePlugin.DevicePlugin]
CapacitorHaptics:
  purl: pkg:cocoapods/CapacitorHaptics
  types: [HapticsPlugin.HapticsPlugin]
CapacitorKeyboard:
  purl: pkg:cocoapods/CapacitorKeyboard
CapacitorLocalNotifications:
  purl: pkg:cocoapods/CapacitorLocalNotifications
  modules: [CapacitorLocalNotifications]
  types: [LocalNotificationsPlugin.LocalNotificationsPlugin]
CapacitorPreferences:
  purl: pkg:cocoapods/CapacitorPreferences
  modules: [CapacitorPreferences]
  types: [PreferencesPlugin.PreferencesPlugin]
CapacitorPushNotifications:
  purl: pkg:cocoapods/CapacitorPushNotifications
  modules: [CapacitorPushNotifications]
  types: [PushNotificationsPlugin.PushNotificationsHandler]
CapacitorSplashScreen:
  purl: pkg:cocoapods/CapacitorSplashScreen
  modules: [CapacitorSplashScreen]
  types: [SplashScreenPlugin.SplashScreenPlugin]
CapacitorStatusBar:
  purl: pkg:cocoapods/CapacitorStatusBar
  modules: [CapacitorStatusBar]
  types: [StatusBarPlugin.StatusBarPlugin]
cordova-plugin-camera:
  purl: pkg:github/apache/cordova-plugin-camera
  classes: [CDVCameraPicker]
  class-prefixes: [CDVCamera, CDVJpegHeaderWriter, CDVPictureOptions]
cordova-plugin-device:
  purl: pkg:github/apache/cordova-plugin-device
  classes: [CDVDevice]
  class-prefixes: [CDVDevice]
cordova-plugin-file:
  purl: pkg:github/apache/cordova-plugin-file
  classes: [CDVLocalFilesystem]
  class-prefixes: [CDVFile, CDVFilesystemURL, CDVLocalFilesystem, CDVAssetLibraryFilesystem]
cordova-plugin-inappbrowser:
  purl: pkg:github/apache/cordova-plugin-inappbrowser
  classes: [CDVInAppBrowserOptions]
  class-prefixes: [CDVInAppBrowser, CDVWKInAppBrowser]
