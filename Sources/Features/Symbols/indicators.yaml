# Names in an executable that show what its code can do. A rule refers to an indicator with `uses`.
#
# symbols:   imported or defined, without the first underscore. A name that ends in * is a prefix.
# imports:   the same, but only imported.
# selectors: Objective-C selectors.
# strings:   text in a C string, for a library that is linked statically and stripped, or a class that is looked up
#            by name.

web view:
  symbols: [OBJC_CLASS_$_WKWebView, OBJC_CLASS_$_UIWebView, OBJC_CLASS_$_WebView, $s15_WebKit_SwiftUI*, $s6WebKit0A4PageC*]
  strings: ["WKWebView\0", "UIWebView\0"]
media player:
  symbols: [
    OBJC_CLASS_$_AVPlayer*, OBJC_CLASS_$_AVQueuePlayer, OBJC_CLASS_$_AVURLAsset, OBJC_CLASS_$_AVAsset,
    OBJC_CLASS_$_AVAssetDownloadURLSession, OBJC_CLASS_$_MPMoviePlayer*, $s5AVKit11VideoPlayerV*, $s14_AVKit_SwiftUI*]
URLSession:
  symbols: [OBJC_CLASS_$_NSURLSession*, OBJC_CLASS_$_NSURLConnection]
custom trust:
  symbols: [SecTrustSetExceptions, SecTrustSetAnchorCertificates]
  selectors: ["credentialForTrust:", "initWithTrust:", "setAllowsAnyHTTPSCertificate:forHost:"]

# Libraries. Alamofire has its evaluators of pins whether or not the app uses them.

TrustKit:
  symbols: [OBJC_CLASS_$_TrustKit, OBJC_CLASS_$_TSKPinningValidator]
  selectors: ["setPinningValidatorCallback:"]
Alamofire pinning:
  symbols: [$s9Alamofire32PinnedCertificatesTrustEvaluatorC*, $s9Alamofire24PublicKeysTrustEvaluatorC*]
SDWebImage 5:
  selectors: ["sd_setImageWithURL:placeholderImage:options:context:progress:completed:"]

# Networking stacks that ATS does not govern.

Network.framework:
  symbols: [
    nw_connection_create, nw_connection_group_create, $s7Network12NWConnectionC*, $s7Network17NWConnectionGroupC*,
    $s7Network0A10ConnectionC*, $s7Network0A7ChannelC*, $s7Network04withA10Connection*]
  selectors: [createTCPConnectionTo*, createTCPConnectionThroughTunnel*, createUDPSessionTo*, createUDPSessionThroughTunnel*]
CFNetwork streams:
  symbols: [
    CFStreamCreatePairWithSocket*, CFStreamCreatePairWithPeerSocketSignature, CFReadStreamCreateForHTTPRequest,
    CFReadStreamCreateForStreamedHTTPRequest, CFReadStreamCreateWithFTPURL, CFWriteStreamCreateWithFTPURL]
  selectors: ["getStreamsToHostWithName:port:inputStream:outputStream:", "getStreamsToHost:port:inputStream:outputStream:"]
BSD sockets:
  imports: [
    connect, connect$*, connectx, sendto, sendto$*, sendmsg, sendmsg$*, CFSocketConnectToAddress, CFSocketSendData,
    CFSocketCreateConnectedToSocketSignature]
Secure Transport:
  symbols: [SSLCreateContext]
libcurl:
  symbols: [curl_easy_setopt]
  strings: [libcurl/]
OpenSSL:
  symbols: [SSL_CTX_*, SSL_new, SSL_connect, SSL_do_handshake, BIO_new_ssl_connect]
  # OpenSSL before 1.1 names this file without its folder.
  strings: [ssl_lib.c]
Mbed TLS:
  symbols: [mbedtls_ssl_*]
gRPC:
  symbols: [grpc_*]
  strings: [grpc-accept-encoding]
Cronet:
  symbols: [Cronet_*, OBJC_CLASS_$_Cronet]
Flutter:
  symbols: [kDartIsolateSnapshotData, OBJC_CLASS_$_FlutterAppDelegate, OBJC_CLASS_$_FlutterEngine]
Xamarin:
  symbols: [xamarin_main, xamarin_initialize]
SFSafariViewController:
  symbols: [OBJC_CLASS_$_SFSafariViewController]

# How the code was built.

stack canary:
  symbols: [__stack_chk_fail, __stack_chk_guard]
Swift runtime:
  imports: [swift_retain, swift_release]
React Native:
  symbols: [OBJC_CLASS_$_RCTBridge, OBJC_CLASS_$_RCTRootView, OBJC_CLASS_$_RCTAppDelegate]
  selectors: ["sourceURLForBridge:"]
Dart code:
  symbols: [kDartVmSnapshotInstructions, kDartIsolateSnapshotInstructions]
