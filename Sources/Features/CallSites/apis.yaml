# The APIs that rules and the `calls` command know. docs/writing-rules.md explains the types of arguments.
#
# constants: each set has a `type`, and `values` or `flags`. A value is a number, or a number and what people call it.
# apis:
#   functions, selectors  C or mangled Swift symbols without their first underscore, and selectors. One that ends in *
#                         is a prefix. Each is an API of that name, unless the entry has a `name` for all of them.
#   group                 a name for the APIs of several entries.
#   arguments             in order, without `self` and `_cmd`.
#   sets                  for a setter: the object, and any arguments that say which of its settings changes. A later
#                         call replaces an earlier one. A selector such as `setName:` needs no such line.
#   receiver, when        a call counts only if it goes to such a class, or has these arguments.
#   classes, metadata     Swift classes whose allocation counts as a call, and their metadata accessors.

constants:
  tls_protocol_version_t:
    type: int16
    values:
      SSLv2: [0x2, SSL 2.0]
      SSLv3: [0x300, SSL 3.0]
      tls_protocol_version_TLSv10: [0x301, TLS 1.0]
      tls_protocol_version_TLSv11: [0x302, TLS 1.1]
      tls_protocol_version_TLSv12: [0x303, TLS 1.2]
      tls_protocol_version_TLSv13: [0x304, TLS 1.3]
      tls_protocol_version_DTLSv10: [0xfeff, DTLS 1.0]
      tls_protocol_version_DTLSv12: [0xfefd, DTLS 1.2]
  SSLProtocol:
    type: int32
    values:
      kSSLProtocolUnknown: 0
      kSSLProtocol2: [1, SSL 2.0]
      kSSLProtocol3: [2, SSL 3.0]
      kSSLProtocol3Only: [3, SSL 3.0]
      kTLSProtocol1: [4, TLS 1.0]
      kTLSProtocol1Only: [5, TLS 1.0]
      kSSLProtocolAll: 6
      kTLSProtocol11: [7, TLS 1.1]
      kTLSProtocol12: [8, TLS 1.2]
      kDTLSProtocol1: [9, DTLS 1.0]
      kTLSProtocol13: [10, TLS 1.3]
      kDTLSProtocol12: [11, DTLS 1.2]
      kTLSProtocolMaxSupported: 999
  SSLSessionOption:
    type: int32
    values: {kSSLSessionOptionBreakOnServerAuth: 0, kSSLSessionOptionBreakOnCertRequested: 1, kSSLSessionOptionBreakOnClientAuth: 2}
  CURLoption:
    type: int32
    values:
      CURLOPT_SSLVERSION: 32
      CURLOPT_SSL_VERIFYPEER: 64
      CURLOPT_SSL_VERIFYHOST: 81
      CURLOPT_PROXY_SSL_VERIFYPEER: 248
      CURLOPT_PROXY_SSL_VERIFYHOST: 249
      CURLOPT_DOH_SSL_VERIFYPEER: 306
      CURLOPT_DOH_SSL_VERIFYHOST: 307
      CURLOPT_URL: 10002
      CURLOPT_PINNEDPUBLICKEY: 10230
  SSLVerifyMode:
    type: int32
    flags: {SSL_VERIFY_NONE: 0, SSL_VERIFY_PEER: 1, SSL_VERIFY_FAIL_IF_NO_PEER_CERT: 2}
  MbedTLSAuthMode:
    type: int32
    values: {MBEDTLS_SSL_VERIFY_NONE: 0, MBEDTLS_SSL_VERIFY_OPTIONAL: 1, MBEDTLS_SSL_VERIFY_REQUIRED: 2}
  AFSSLPinningMode:
    type: int64
    values: {AFSSLPinningModeNone: 0, AFSSLPinningModePublicKey: 1, AFSSLPinningModeCertificate: 2}
  SocketType:
    type: int32
    values: {SOCK_STREAM: 1, SOCK_DGRAM: 2, SOCK_RAW: 3}
  CCOperation:
    type: int32
    values: {kCCEncrypt: 0, kCCDecrypt: 1}
  CCAlgorithm:
    type: int32
    values:
      kCCAlgorithmAES: [0, AES]
      kCCAlgorithmDES: [1, DES]
      kCCAlgorithm3DES: [2, 3DES]
      kCCAlgorithmCAST: [3, CAST]
      kCCAlgorithmRC4: [4, RC4]
      kCCAlgorithmRC2: [5, RC2]
      kCCAlgorithmBlowfish: [6, Blowfish]
  CCOptions:
    type: int32
    flags: {kCCOptionPKCS7Padding: 1, kCCOptionECBMode: 2}
  CCMode:
    type: int32
    values: {kCCModeECB: 1, kCCModeCBC: 2, kCCModeCFB: 3, kCCModeCTR: 4, kCCModeOFB: 7, kCCModeRC4: 9, kCCModeCFB8: 10}
  CCHmacAlgorithm:
    type: int32
    values:
      kCCHmacAlgSHA1: 0
      kCCHmacAlgMD5: 1
      kCCHmacAlgSHA256: 2
      kCCHmacAlgSHA384: 3
      kCCHmacAlgSHA512: 4
      kCCHmacAlgSHA224: 5
  SecPadding:
    type: int32
    values: {kSecPaddingNone: 0, kSecPaddingPKCS1: 1, kSecPaddingOAEP: 2}
  SecAccessControlCreateFlags:
    type: int64
    flags:
      kSecAccessControlUserPresence: 0x1
      kSecAccessControlBiometryAny: 0x2
      kSecAccessControlBiometryCurrentSet: 0x8
      kSecAccessControlDevicePasscode: 0x10
      kSecAccessControlOr: 0x4000
      kSecAccessControlAnd: 0x8000
      kSecAccessControlPrivateKeyUsage: 0x40000000
      kSecAccessControlApplicationPassword: 0x80000000
  LAPolicy:
    type: int64
    values: {LAPolicyDeviceOwnerAuthenticationWithBiometrics: 1, LAPolicyDeviceOwnerAuthentication: 2}
  NSDataWritingOptions:
    type: int64
    flags:
      NSDataWritingAtomic: 0x1
      NSDataWritingWithoutOverwriting: 0x2
      NSDataWritingFileProtectionNone: 0x10000000
      NSDataWritingFileProtectionComplete: 0x20000000
      NSDataWritingFileProtectionCompleteUntilFirstUserAuthentication: 0x40000000
  NSSearchPathDirectory:
    type: int64
    values: {NSLibraryDirectory: 5, NSDocumentDirectory: 9, NSCachesDirectory: 13, NSApplicationSupportDirectory: 14}

apis:
  # Versions of TLS

  - selectors: ["setTLSMinimumSupportedProtocolVersion:", "setTLSMaximumSupportedProtocolVersion:"]
    arguments: {version: tls_protocol_version_t}
  - selectors: ["setTLSMinimumSupportedProtocol:", "setTLSMaximumSupportedProtocol:"]
    arguments: {version: SSLProtocol}
  - functions: [sec_protocol_options_set_min_tls_protocol_version, sec_protocol_options_set_max_tls_protocol_version]
    arguments: {options: object, version: tls_protocol_version_t}
    sets: options
  - functions: [sec_protocol_options_set_tls_min_version, sec_protocol_options_set_tls_max_version]
    arguments: {options: object, version: SSLProtocol}
    sets: options
  - functions: [SSLSetProtocolVersionMin, SSLSetProtocolVersionMax]
    arguments: {context: object, version: SSLProtocol}
    sets: context

  # Settings that turn the validation of certificates off

  - selectors: [
      "setAllowInvalidCertificates:", "setAllowsInvalidSSLCertificate:", "setValidatesDomainName:",
      "setDisableCertificateValidation:", "setValidatesSecureCertificate:", "setShouldContinueWithInvalidCertificate:",
      "setAllowsUntrustedSSLCertificates:", "initWithCertificateChainValidationEnabled:", "setSelfSignedSSL:",
      "setAllowInvalidServerCertificates:", "setCheckCertificateEnabled:", "setDisableSSLCertValidation:",
      "setAllowUntrustCACertificate:"]
    arguments: {flag: bool}
  - name: "policyWithPinningMode:"
    selectors: ["policyWithPinningMode:*"]
    arguments: {mode: AFSSLPinningMode}
  - group: SocketRocket initialisers
    selectors: [
      "initWithURL:protocols:allowsUntrustedSSLCertificates:",
      "initWithURLRequest:protocols:allowsUntrustedSSLCertificates:"]
    arguments: {url: object, protocols: object, flag: bool}
  - name: Alamofire.DisabledTrustEvaluator
    functions: [$s9Alamofire22DisabledTrustEvaluatorCACycfC, $s9Alamofire17DisabledEvaluatorCACycfC]
    classes: [_TtC9Alamofire22DisabledTrustEvaluator, _TtC9Alamofire17DisabledEvaluator]
    metadata: [$s9Alamofire22DisabledTrustEvaluatorCMa, $s9Alamofire17DisabledEvaluatorCMa]
  - name: Alamofire.DefaultTrustEvaluator
    functions: [$s9Alamofire21DefaultTrustEvaluatorC12validateHostACSb_tcf*]
    arguments: {flag: bool}
  - name: Starscream.FoundationSecurity
    functions: [$s10Starscream18FoundationSecurityC15allowSelfSignedACSb_tcf*]
    arguments: {flag: bool}
  - name: Starscream.WebSocket.disableSSLCertValidation
    functions: [$s10Starscream9WebSocketC24disableSSLCertValidationSbvs*]
    arguments: {flag: bool, socket: {type: object, register: 20}}
    sets: socket
  - functions: [curl_easy_setopt]
    arguments: {handle: object, option: CURLoption, value: {type: any, variadic: true, secret: true}}
    sets: [handle, option]
  - functions: [SSL_CTX_set_verify, SSL_set_verify, wolfSSL_CTX_set_verify, wolfSSL_set_verify]
    group: OpenSSL verification
    arguments: {context: object, mode: SSLVerifyMode, callback: object}
    sets: context
  - functions: [SSL_CTX_set_cert_verify_callback]
    arguments: {context: object, callback: object}
    sets: context
  - functions: [mbedtls_ssl_conf_authmode]
    arguments: {configuration: object, mode: MbedTLSAuthMode}
    sets: configuration
  - functions: [grpc_tls_credentials_options_set_verify_server_cert]
    arguments: {options: object, flag: int32}
    sets: options
  # iOS exports these two only under their private names.
  - functions: [SSLSetEnableCertVerify, _SSLSetEnableCertVerify, SSLSetAllowsAnyRoot, _SSLSetAllowsAnyRoot]
    arguments: {context: object, flag: bool}
    sets: context
  - functions: [SSLSetSessionOption]
    arguments: {context: object, option: SSLSessionOption, flag: bool}
    sets: [context, option]
  - functions: [sec_protocol_options_set_peer_authentication_required]
    arguments: {options: object, flag: bool}
    sets: options

  # The options of image loaders

  - group: SDWebImage loads
    selectors: ["loadImageWithURL:options:*", "sd_setHighlightedImageWithURL:options:*"]
    arguments: {url: object, options: int64}
  - group: SDWebImage loads
    selectors: ["sd_setImageWithURL:placeholderImage:options:*"]
    arguments: {url: object, placeholder: object, options: int64}
  - group: SDWebImage loads
    selectors: [
      "sd_setImageWithURL:forState:placeholderImage:options:*",
      "sd_setBackgroundImageWithURL:forState:placeholderImage:options:*"]
    arguments: {url: object, state: int64, placeholder: object, options: int64}
  - group: YYWebImage loads
    selectors: ["yy_setImageWithURL:options:"]
    arguments: {url: object, options: int64}
  - group: YYWebImage loads
    selectors: ["yy_setImageWithURL:placeholder:options:*", "yy_setImageWithURL:forState:options:"]
    arguments: {url: object, options: {type: int64, position: 2}}
  - group: YYWebImage loads
    selectors: ["yy_setImageWithURL:forState:placeholder:options:*"]
    arguments: {url: object, options: {type: int64, position: 3}}

  # Calls that take a callback which decides on a certificate

  - functions: [sec_protocol_options_set_verify_block]
    arguments: {options: object, callback: object}
    sets: options
  - selectors: [
      "setSessionDidReceiveAuthenticationChallengeBlock:", "setTaskDidReceiveAuthenticationChallengeBlock:",
      "setAuthenticationChallengeHandler:", "setWillSendRequestForAuthenticationChallengeBlock:",
      "setAuthenticationChallengeBlock:", "setChallengeBlock:"]
    arguments: {callback: object}

  # Connections

  - group: Network parameters without TLS
    functions: [$s7Network12NWParametersC3tcpACvgZ, $s7Network12NWParametersC3udpACvgZ]
  - group: Network parameters
    functions: [
      $s7Network12NWParametersC3tls3tcp*, $s7Network12NWParametersC4dtls3udp*, nw_parameters_create_secure_tcp,
      nw_parameters_create_secure_udp]
    arguments: {tls: object}
  - group: Network TLS options
    functions: [$s7Network13NWProtocolTLSC7OptionsCAEycf*, nw_tls_create_options]
  - group: Network protocol stack
    functions: [$s7Network12NWParametersC20defaultProtocolStack*, nw_parameters_copy_default_protocol_stack]
  - group: Network endpoints
    functions: [$s7Network10NWEndpointO4HostO13stringLiteralAESS_tcfC, $s7Network10NWEndpointO4HostOyAESScfC]
    arguments: {host: String}
  - group: Network endpoints
    functions: [$s7Network10NWEndpointO4PortV14integerLiteral*, $s7Network10NWEndpointO4PortV8rawValueAESg*]
    arguments: {port: int16}
  - {group: Network endpoints, name: NWEndpoint.Port.http, functions: [$s7Network10NWEndpointO4PortV4httpAEvgZ]}
  - {group: Network endpoints, name: NWEndpoint.Port.https, functions: [$s7Network10NWEndpointO4PortV5httpsAEvgZ]}
  - group: Network endpoints
    functions: [nw_endpoint_create_host]
    arguments: {host: object, port: object}
  - group: Network connections
    functions: [nw_connection_create]
    arguments: {endpoint: object, parameters: object}
  - group: Network connections
    functions: [$s7Network12NWConnectionC2to5using*]
    arguments: {endpoint: {type: object, indirect: true}, parameters: object}
  - group: Network connections
    functions: [$s7Network12NWConnectionC4host4port5using*]
    arguments: {endpoint: {type: object, indirect: true}, port: {type: object, indirect: true}, parameters: object}
  - group: Network listeners
    functions: [nw_listener_create*, $s7Network10NWListenerC*, $s7Network9NWBrowserC*]
  - group: resolvers
    functions: [getaddrinfo]
    arguments: {host: object, port: object}
  - group: resolvers
    functions: [gethostbyname, gethostbyname2]
    arguments: {host: object}
  - functions: [socket]
    arguments: {domain: int32, type: SocketType, protocol: int32}
  - name: connect
    functions: [connect, connect$*]
    arguments: {socket: any, address: {type: bytes, length: length}, length: int32}

  # Calls that make a URL or a request of a string

  - group: URL constructors
    selectors: ["URLWithString:*", "componentsWithString:", "GET:*", "HEAD:*", "POST:*", "PUT:*", "PATCH:*", "DELETE:*"]
    arguments: {url: object}
  - group: URL constructors
    selectors: [
      "requestWithMethod:URLString:*", "multipartFormRequestWithMethod:URLString:*", "dataTaskWithHTTPMethod:URLString:*"]
    arguments: {method: object, url: object}
  - group: URL constructors
    name: NSURL.initWithString
    selectors: ["initWithString:*"]
    receiver: NSURL*
    arguments: {url: object}
  - group: URL constructors
    functions: [CFURLCreateWithString]
    arguments: {allocator: object, url: object}
  - group: URL constructors
    name: CURLOPT_URL
    functions: [curl_easy_setopt]
    arguments: {handle: object, option: CURLoption, url: {type: object, variadic: true}}
    when: {option: 10002}
  - group: URL constructors
    functions: [$s10Foundation3URLV6string*, $s10Foundation13URLComponentsV6stringACSg*]
    arguments: {url: String}
  # Before Swift 4.1, a string's first word points to its characters.
  - group: URL constructors
    functions: [_T010Foundation3URLVACSgSS6string_tcfC, _TFV10Foundation3URLCfT6stringSS_GSqS0__]
    arguments: {url: object}
  - group: URL constructors
    functions: [$s9Alamofire7SessionC7request_6method*, $s9Alamofire7request_6method*]
    arguments: {url: {type: String, indirect: true}}

  # Cryptography. An argument that is `secret` is only ever shown by its length.

  - group: CommonCrypto ciphers
    functions: [CCCrypt]
    arguments:
      operation: CCOperation
      algorithm: CCAlgorithm
      options: CCOptions
      key: {type: bytes, length: keyLength, secret: true}
      keyLength: int64
      iv: {type: bytes, length: 16, secret: true}
      input: {type: bytes, length: inputLength, secret: true}
      inputLength: int64
  - group: CommonCrypto ciphers
    functions: [CCCryptorCreate, CCCryptorCreateFromData]
    arguments:
      operation: CCOperation
      algorithm: CCAlgorithm
      options: CCOptions
      key: {type: bytes, length: keyLength, secret: true}
      keyLength: int64
      iv: {type: bytes, length: 16, secret: true}
  - functions: [CCCryptorCreateWithMode]
    arguments:
      operation: CCOperation
      mode: CCMode
      algorithm: CCAlgorithm
      padding: int32
      iv: {type: bytes, length: 16, secret: true}
      key: {type: bytes, length: keyLength, secret: true}
      keyLength: int64
  - functions: [CCHmac]
    arguments: {algorithm: CCHmacAlgorithm, key: {type: bytes, length: keyLength, secret: true}, keyLength: int64}
  - functions: [CCHmacInit]
    arguments:
      context: object
      algorithm: CCHmacAlgorithm
      key: {type: bytes, length: keyLength, secret: true}
      keyLength: int64
  - functions: [CCKeyDerivationPBKDF]
    arguments:
      algorithm: int32
      password: {type: bytes, length: passwordLength, secret: true}
      passwordLength: int64
      salt: {type: bytes, length: saltLength, secret: true}
      saltLength: int64
      prf: int32
      rounds: int32
  - functions: [SecKeyCreateWithData]
    arguments: {key: {type: object, secret: true}, attributes: object}
  - functions: [SecKeyCreateRandomKey, SecKeyGeneratePair, SecItemAdd, SecItemCopyMatching, SecItemDelete]
    arguments: {attributes: object}
  - functions: [SecKeyEncrypt]
    arguments: {key: object, padding: SecPadding}
  - functions: [SecKeyCreateEncryptedData]
    arguments: {key: object, algorithm: object}
  - group: SQLCipher keys
    functions: [sqlite3_key_v2, sqlite3_rekey_v2]
    arguments: {database: object, name: object, key: {type: bytes, length: keyLength, secret: true}, keyLength: int32}
  - group: SQLCipher keys
    functions: [sqlite3_key, sqlite3_rekey]
    arguments: {database: object, key: {type: bytes, length: keyLength, secret: true}, keyLength: int32}
  - name: CryptoKit.SymmetricKey.init
    functions: [$s9CryptoKit12SymmetricKeyV4data*]
    arguments: {key: {type: Data, indirect: true, secret: true}}
  - name: CryptoKit.PrivateKey.init
    functions: [
      $s9CryptoKit4P256O7SigningO10PrivateKeyV17rawRepresentationAG*,
      $s9CryptoKit4P384O7SigningO10PrivateKeyV17rawRepresentationAG*,
      $s9CryptoKit4P521O7SigningO10PrivateKeyV17rawRepresentationAG*,
      $s9CryptoKit10Curve25519O7SigningO10PrivateKeyV17rawRepresentationAG*,
      $s9CryptoKit4P256O12KeyAgreementO07PrivateC0V17rawRepresentationAG*,
      $s9CryptoKit4P384O12KeyAgreementO07PrivateC0V17rawRepresentationAG*,
      $s9CryptoKit4P521O12KeyAgreementO07PrivateC0V17rawRepresentationAG*,
      $s9CryptoKit10Curve25519O12KeyAgreementO07PrivateD0V17rawRepresentationAG*]
    arguments: {key: {type: Data, indirect: true, secret: true}}
  - name: CryptoKit.Nonce.init
    functions: [$s9CryptoKit3AESO3GCMO5NonceV4data*, $s9CryptoKit03ChaC4PolyO5NonceV4data*]
    arguments: {iv: {type: Data, indirect: true, secret: true}}
  - name: CryptoKit.seal
    functions: [$s9CryptoKit3AESO3GCMO4seal*, $s9CryptoKit03ChaC4PolyO4seal*]
  - group: CryptoSwift ciphers
    name: CryptoSwift.AES.init
    functions: [$s11CryptoSwift3AESC3key9blockMode7padding*]
    arguments: {key: {type: Array, secret: true}}
  - group: CryptoSwift ciphers
    name: CryptoSwift.AES.init(key:iv:)
    functions: [$s11CryptoSwift3AESC3key2iv7padding*]
    arguments: {key: {type: String, secret: true}, iv: {type: String, secret: true}}
  - {name: CryptoSwift.CBC.init, functions: [$s11CryptoSwift3CBCV2iv*], arguments: {iv: {type: Array, secret: true}}}
  - group: weak hashes
    functions: [CC_MD2, CC_MD4, CC_MD5, CC_SHA1]
    arguments: {input: {type: bytes, length: length, secret: true}, length: int32}
  - group: weak hashes in steps
    functions: [CC_MD2_Init, CC_MD4_Init, CC_MD5_Init, CC_SHA1_Init]
  - {group: weak hashes in steps, name: CryptoKit.Insecure.MD5, functions: [$s9CryptoKit8InsecureO3MD5VMa]}
  - {group: weak hashes in steps, name: CryptoKit.Insecure.SHA1, functions: [$s9CryptoKit8InsecureO4SHA1VMa]}
  - group: weak hashes in steps
    functions: [
      $sSS11CryptoSwiftE3md5SSyF, $sSS11CryptoSwiftE4sha1SSyF, $s10Foundation4DataV11CryptoSwiftE3md5ACyF,
      $s10Foundation4DataV11CryptoSwiftE4sha1ACyF]
  - group: predictable random numbers
    functions: [rand, rand_r, random, drand48, erand48, lrand48, nrand48, mrand48, jrand48]

  # Authentication

  - functions: [SecAccessControlCreateWithFlags]
    arguments: {allocator: object, protection: object, flags: SecAccessControlCreateFlags}
  - selectors: ["canEvaluatePolicy:error:", "evaluatePolicy:localizedReason:reply:"]
    arguments: {policy: LAPolicy}
  - functions: [ptrace]
    arguments: {request: int32}

  # Storage and logs

  - group: user defaults
    selectors: [standardUserDefaults]
  - group: user defaults
    selectors: ["initWithSuiteName:"]
    arguments: {name: object}
  - group: keyed setters
    selectors: ["setObject:forKey:", "setValue:forKey:"]
    arguments: {value: {type: object, secret: true}, name: object}
  - name: SwiftUI.AppStorage.init
    functions: [
      $s7SwiftUI10AppStorageV12wrappedValue_5storeACySSGSS_*,
      $s7SwiftUI10AppStorageV12wrappedValue_5storeACy10Foundation4DataVGAJ_*]
    arguments: {name: {type: String, position: 2}}
  - name: SwiftUI.AppStorage.init(_:store:)
    functions: [$s7SwiftUI10AppStorageVAAs23ExpressibleByNilLiteralRzlE_5storeACySSSgG*]
    arguments: {name: String}
  - group: file writes with options
    selectors: ["writeToFile:options:error:", "writeToURL:options:error:"]
    arguments: {path: object, options: NSDataWritingOptions}
  - group: file writes with options
    name: Foundation.Data.write
    functions: [$s10Foundation4DataV5write2to7options*]
    arguments: {path: object, options: NSDataWritingOptions}
  - selectors: ["setResourceValue:forKey:error:"]
    arguments: {value: object, name: object}
  - group: system logs
    functions: [NSLog, NSLogv]
    arguments: {format: object}
  - group: system logs
    name: Foundation.NSLog
    functions: [$s10Foundation5NSLog*]
    arguments: {format: String}
  - group: console logs
    functions: [printf]
    arguments: {format: object}
  # The first item of an array of `Any` follows the array's header.
  - group: console logs
    name: Swift.print
    functions: [$ss5print_9separator10terminator*, $ss10debugPrint_9separator10terminator*]
    arguments: {format: {type: String, indirect: true, offset: 32}}

  - group: pasteboard writes
    selectors: [
      "setString:", "setStrings:", "setURL:", "setURLs:", "setImage:", "setImages:", "setItems:", "addItems:", "setObjects:",
      "setValue:forPasteboardType:", "setData:forPasteboardType:"]
    arguments: {content: {type: object, secret: true}}
  - selectors: ["setItems:options:"]
    arguments: {content: {type: object, secret: true}, options: object}
  - group: pasteboard writes with limits
    selectors: ["setObjects:localOnly:expirationDate:", "setItemProviders:localOnly:expirationDate:"]
    arguments: {content: {type: object, secret: true}, localOnly: bool, expiry: object}
  - selectors: [generalPasteboard]

  # Paths

  - group: standard folders
    functions: [NSSearchPathForDirectoriesInDomains]
    arguments: {directory: NSSearchPathDirectory}
  - group: standard folders
    selectors: ["URLsForDirectory:inDomains:", "URLForDirectory:inDomain:appropriateForURL:create:error:"]
    arguments: {directory: NSSearchPathDirectory}
  - group: folders with all the app's data
    functions: [
      NSHomeDirectory, $s10Foundation3URLV18documentsDirectoryACvgZ, $s10Foundation3URLV16libraryDirectoryACvgZ,
      $s10Foundation3URLV13homeDirectoryACvgZ]
  - group: narrower paths
    functions: [
      NSTemporaryDirectory, $s10Foundation3URLV22appendingPathComponent*, $s10Foundation3URLV9appending*]
    selectors: [
      "URLByAppendingPathComponent:*", bundleURL, bundlePath, resourceURL, resourcePath, "URLForResource:*",
      "pathForResource:*", temporaryDirectory]
  - group: file URLs
    selectors: ["fileURLWithPath:*", "initFileURLWithPath:*"]
    arguments: {path: object}
  - group: file URLs
    functions: [$s10Foundation3URLV15fileURLWithPath*]
    arguments: {path: String}
  - group: array elements
    selectors: [firstObject, lastObject, "objectAtIndex:", "objectAtIndexedSubscript:"]

  # Web views and archives

  - selectors: ["loadFileURL:allowingReadAccessToURL:", "loadFileRequest:allowingReadAccessToURL:"]
    group: file loads
    arguments: {file: object, folder: object}
  - selectors: [
      "setInspectable:", "_setAllowUniversalAccessFromFileURLs:", "_setAllowFileAccessFromFileURLs:",
      "setRequiresSecureCoding:"]
    arguments: {flag: bool}
  - group: script message handlers
    selectors: ["addScriptMessageHandler:name:"]
    arguments: {handler: object, name: object}
  - group: script message handlers
    selectors: ["addScriptMessageHandler:contentWorld:name:", "addScriptMessageHandlerWithReply:contentWorld:name:"]
    arguments: {handler: object, world: object, name: object}
  - selectors: ["evaluateJavaScript:completionHandler:"]
    arguments: {script: object}
  - group: unarchivers without secure coding
    selectors: [
      "unarchiveObjectWithData:", "unarchiveObjectWithFile:", "unarchiveTopLevelObjectWithData:error:"]
  - group: unarchivers without secure coding
    name: NSKeyedUnarchiver.unarchiveTopLevelObjectWithData
    functions: [$sSo17NSKeyedUnarchiverC10FoundationE31unarchiveTopLevelObjectWithData*]
