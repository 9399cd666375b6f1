# The callbacks that decide whether to trust a server, and the calls that they make on the way.
#
# callbacks:
#   methods     selectors that an app implements. `superclass` limits them to the subclasses and categories of a class.
#   blocks      APIs of apis.yaml whose argument `callback` is a block or a closure.
#   functions   the same, for a C function pointer.
#   arguments   what each one is, without `self`, `_cmd` and the block itself. `failure` is a flag that says that the
#               library's own check has failed, and `result` points to where the credential goes.
#   completion  what the completion handler takes. `sender` stands for the messages to the challenge's sender.
#   returns     what the callback's result means.
#   topic       whom it serves, for the checklist.
#   lead        its effect is not known, so accepting is only a reason to review.
#   leadWith    it is undecided if the file has one of these symbols, with which it can serve, or check the result later.

callbacks:
  - methods: ["URLSession:didReceiveChallenge:completionHandler:"]
    arguments: [other, challenge, completion]
    completion: disposition
    topic: session-trust
  - methods: ["URLSession:task:didReceiveChallenge:completionHandler:"]
    arguments: [other, other, challenge, completion]
    completion: disposition
    topic: session-trust
  - methods: ["webView:didReceiveAuthenticationChallenge:completionHandler:"]
    arguments: [other, challenge, completion]
    completion: disposition
    topic: web-view-trust
  - methods: ["connection:didReceiveAuthenticationChallenge:", "connection:willSendRequestForAuthenticationChallenge:"]
    arguments: [other, challenge]
    completion: sender
    topic: connection-trust
  - methods: ["allowsAnyHTTPSCertificateForHost:"]
    arguments: [other]
    returns: boolean
    topic: connection-trust
    lead: true

  # Network.framework
  - blocks: [sec_protocol_options_set_verify_block]
    arguments: [other, trust, completion]
    completion: boolean
    topic: network-trust

  # CocoaAsyncSocket and CocoaMQTT
  - methods: [
      "socket:didReceiveTrust:completionHandler:", "mqtt:didReceive:completionHandler:",
      "mqtt5:didReceive:completionHandler:", "xmppStream:didReceiveTrust:completionHandler:"]
    arguments: [other, trust, completion]
    completion: boolean
    topic: stream-trust
  - methods: [
      "mqttUrlSession:didReceiveTrust:didReceiveChallenge:completionHandler:",
      "mqtt5UrlSession:didReceiveTrust:didReceiveChallenge:completionHandler:"]
    arguments: [other, trust, challenge, completion]
    completion: disposition
    topic: session-trust

  # AFNetworking
  - blocks: ["setSessionDidReceiveAuthenticationChallengeBlock:"]
    arguments: [other, challenge, result]
    returns: disposition
    topic: session-trust
  - blocks: ["setTaskDidReceiveAuthenticationChallengeBlock:"]
    arguments: [other, other, challenge, result]
    returns: disposition
    topic: session-trust
  - blocks: ["setAuthenticationChallengeHandler:"]
    arguments: [other, other, challenge, completion]
    completion: disposition
    returns: credential
    topic: session-trust
  - blocks: ["setWillSendRequestForAuthenticationChallengeBlock:", "setAuthenticationChallengeBlock:"]
    arguments: [other, challenge]
    completion: sender
    topic: connection-trust
  - methods: ["evaluateServerTrust:forDomain:", "evaluateServerTrust:", allowInvalidCertificates]
    superclass: "*AFSecurityPolicy"
    arguments: [trust, other]
    returns: boolean
    topic: session-trust

  # GTMSessionFetcher
  - blocks: ["setChallengeBlock:"]
    arguments: [other, challenge, completion]
    completion: disposition
    topic: session-trust

  # OpenSSL
  - functions: [OpenSSL verification]
    arguments: [failure, other]
    returns: boolean
    topic: stream-trust
    leadWith: [SSL_get_verify_result, SSL_accept, SSL_set_accept_state]
  - functions: [SSL_CTX_set_cert_verify_callback]
    arguments: [other, other]
    returns: boolean
    topic: stream-trust
    leadWith: [SSL_get_verify_result, SSL_accept, SSL_set_accept_state]

# What a call does to the challenge. A name with a minus sign or a colon is a selector.
effects:
  getsPartOfChallenge: [-protectionSpace, -sender]
  getsTrust: [-serverTrust, sec_trust_copy_ref]
  getsAuthenticationMethod: [-authenticationMethod]
  getsFailureCount: [-previousFailureCount]
  makesCredential: ["credentialForTrust:", "initWithTrust:"]
  makesOtherCredential: [
    -proposedCredential, "credentialWithUser:*", "initWithUser:*", "credentialWithIdentity:*", "initWithIdentity:*"]
  usesCredential: ["useCredential:forAuthenticationChallenge:"]
  declines: [
    "cancelAuthenticationChallenge:", "performDefaultHandlingForAuthenticationChallenge:",
    "continueWithoutCredentialForAuthenticationChallenge:", "rejectProtectionSpaceAndContinueWithChallenge:"]
  copiesExceptions: [SecTrustCopyExceptions]
  setsExceptions: [SecTrustSetExceptions]
  changesEvaluation: [
    SecTrustSetAnchorCertificates, SecTrustSetPolicies, SecTrustSetVerifyDate, SecTrustSetOptions,
    "setAllowsAnyHTTPSCertificate:forHost:"]
  evaluates: [SecTrustEvaluateWithError]
  evaluatesWithResult: [SecTrustEvaluate, SecTrustGetTrustResult]
