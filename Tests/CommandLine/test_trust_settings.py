"""Each way to turn the validation of certificates off, and what only looks like one."""

import pytest
from apps import app
from compiling import BUILDS, objective_c

pytestmark = pytest.mark.needs("lld")

DECLARATIONS = """
@interface NSObject (Libraries)
- (id)initWithURL:(id)url protocols:(id)protocols allowsUntrustedSSLCertificates:(_Bool)flag;
- (void)setValue:(id)value forKey:(id)key; - (void)setValue:(id)value forKeyPath:(id)path;
- (void)sd_setImageWithURL:(id)url placeholderImage:(id)image options:(long)options;
- (void)setSessionDidReceiveAuthenticationChallengeBlock:(long (^)(id, NSURLAuthenticationChallenge *, id *))block;
- (id)objectForKey:(id)key; - (id)securityPolicy; - (id)mutableCopy;
- (void)start; + (id)policyWithPinningMode:(long)mode;
@end
@interface NSMutableDictionary : NSObject @end
@interface NSURLRequest : NSObject @end
@interface AFSecurityPolicy : NSObject @end
typedef void (^Complete)(_Bool);
void sec_protocol_options_set_verify_block(void *, void (^)(void *, void *, Complete), void *);
void sec_protocol_options_set_peer_authentication_required(void *, _Bool), sec_protocol_options_set_novelty(void *);
void *sec_trust_copy_ref(void *), *curl_easy_init(void), *TLS_server_method(void), *context(void *);
int curl_easy_setopt(void *, int, ...), SSL_CTX_set_verify(void *, int, void *), SSL_get_verify_result(void *);
int mbedtls_ssl_conf_authmode(void *, int), SecTrustSetVerifyDate(void *, void *);
extern id const kCFStreamSSLPeerName, kCFStreamSSLAllowsAnyRoot, kCFNull;
#define VERIFY(body) sec_protocol_options_set_verify_block(0, ^(void *m, void *trust, Complete done) { body; }, 0);
#define ON_CHALLENGE(body) [s setSessionDidReceiveAuthenticationChallengeBlock: \
    ^long(id session, NSURLAuthenticationChallenge *challenge, id *out) { body; }];
static int always(int passed, void *store) { return 1; }
static int obeys(int passed, void *store) { return passed; }
"""
NEW = "id d = [NSMutableDictionary new];"
USE = "[s ask:d answer:0];"
KEY = "kCFStreamSSLValidatesCertificateChain"

# The body of a method, the confidence of `trust-bypassed`, and the status of OWASP's test 0396.
BODIES = {
    "VERIFY(done(1))": ("high", "review"),
    "VERIFY(SecTrustEvaluateWithError(sec_trust_copy_ref(trust), 0); done(1))": ("high", "review"),
    "if (lax) VERIFY(done(1))": ("low", "review"),
    "VERIFY(done(SecTrustEvaluateWithError(sec_trust_copy_ref(trust), 0)))": (None, "pass"),
    "VERIFY(done(SSL_CTX_new() == 7))": (None, "review"),
    "sec_protocol_options_set_verify_block(0, s, 0);": (None, "review"),
    "sec_protocol_options_set_peer_authentication_required(0, 0);": (None, "review"),
    "sec_protocol_options_set_peer_authentication_required(0, 1);": (None, "pass"),
    "sec_protocol_options_set_novelty(0);": (None, "review"),
    "SecTrustSetVerifyDate(0, 0);": (None, "review"),
    "SecTrustEvaluateWithError(0, 0);": (None, "pass"),
    "ON_CHALLENGE(*out = [NSURLCredential credentialForTrust:TRUST]; return 0)": ("medium", "fail"),
    "ON_CHALLENGE(if (!SecTrustEvaluateWithError(TRUST, 0)) return 2;"
    "*out = [NSURLCredential credentialForTrust:TRUST]; return 0)": (None, "pass"),
    "curl_easy_setopt(curl_easy_init(), 81, 0L);": ("high", "review"),
    "void *h = curl_easy_init(); curl_easy_setopt(h, 52, 0L); curl_easy_setopt(h, 64, 1L);": (None, "pass"),
    "void *h = curl_easy_init(); curl_easy_setopt(h, 64, 0L); curl_easy_setopt(h, 64, 1L);": (None, "pass"),
    "curl_easy_setopt(curl_easy_init(), 64, (long)mode);": (None, "review"),
    "SSL_CTX_set_verify(context(0), 0, 0);": ("high", "review"),
    "SSL_CTX_set_verify(context(TLS_server_method()), 0, 0);": (None, "pass"),
    "SSL_CTX_set_verify(context(0), 0, 0); SSL_get_verify_result(0);": (None, "pass"),
    "SSL_CTX_set_verify(context(0), 1, always);": ("high", "review"),
    "SSL_CTX_set_verify(context(0), 1, obeys);": (None, "pass"),
    "mbedtls_ssl_conf_authmode(0, 0);": ("high", "review"),
    "[[s alloc] initWithURL:s protocols:nil allowsUntrustedSSLCertificates:1];": ("high", "review"),
    "[s setObject:kCFNull forKey:kCFStreamSSLPeerName];": ("high", "review"),
    '[s setObject:@"a.com" forKey:kCFStreamSSLPeerName];': (None, "pass"),
    "if ([s objectForKey:kCFStreamSSLAllowsAnyRoot]) abort();": (None, "pass"),
    "[s ask:kCFStreamSSLAllowsAnyRoot answer:0];": (None, "review"),
    "[s setObject:kCFBooleanTrue forKey:kCFStreamSSLAllowsAnyRoot];": ("high", "review"),
    f"{NEW} [d setObject:kCFBooleanFalse forKey:{KEY}]; [d setObject:kCFBooleanTrue forKey:{KEY}]; {USE}": (
        None,
        "pass",
    ),
    f"{NEW} [d setObject:kCFBooleanFalse forKey:{KEY}]; {USE} [d setObject:kCFBooleanTrue forKey:{KEY}];": (
        "high",
        "review",
    ),
    '[s setValue:kCFBooleanTrue forKeyPath:@"securityPolicy.allowInvalidCertificates"];': ("medium", "fail"),
    "[s setAllowInvalidCertificates:1]; [s setAllowInvalidCertificates:0];": (None, "pass"),
    "[s setAllowInvalidCertificates:0]; [s setAllowInvalidCertificates:1];": ("medium", "fail"),
    "[s setAllowInvalidCertificates:1]; [delegate setAllowInvalidCertificates:0];": ("medium", "fail"),
    "[s setAllowInvalidCertificates:1]; [s start]; [s setAllowInvalidCertificates:0];": ("low", "review"),
    "[s setAllowInvalidCertificates:1]; if (lax) [s setAllowInvalidCertificates:0];": ("low", "review"),
    "[s setAllowInvalidCertificates:lax];": (None, "review"),
    "if (!delegate) { delegate = [NSObject new]; [delegate setAllowInvalidCertificates:1]; }": ("medium", "fail"),
    "[[NSObject policyWithPinningMode:0] setAllowInvalidCertificates:1];": ("medium", "fail"),
    "[[NSObject policyWithPinningMode:2] setAllowInvalidCertificates:1];": (None, "pass"),
    "[[NSObject policyWithPinningMode:2] setValidatesDomainName:0];": (None, "pass"),
    "[[NSObject policyWithPinningMode:lax ? 0 : 2] setAllowInvalidCertificates:1];": ("medium", "fail"),
    "[NSObject policyWithPinningMode:2]; [s setAllowInvalidCertificates:1];": ("medium", "fail"),
    "[NSObject policyWithPinningMode:2]; [[s securityPolicy] setAllowInvalidCertificates:1];": (None, "pass"),
    "[[s securityPolicy] setAllowInvalidCertificates:1];": ("medium", "fail"),
    '[s setValue:kCFBooleanTrue forKey:@"_allowInvalidCertificates"];': ("medium", "fail"),
    '[s ask:@"setAllowInvalidCertificates:" answer:0];': (None, "review"),
    f'[s ask:@"{KEY}" answer:0];': (None, "review"),
    f"id d = [@{{{KEY}: kCFBooleanFalse}} mutableCopy]; [d setObject:kCFBooleanTrue forKey:{KEY}]; {USE}": (
        None,
        "pass",
    ),
    f"[s ask:[@{{{KEY}: kCFBooleanFalse}} mutableCopy] answer:0];": ("high", "review"),
    "sec_protocol_options_set_verify_block(0, lax ? ^(void *m, void *t, Complete done) { done(1); }"
    ": ^(void *m, void *t, Complete done) { done(0); }, 0);": ("low", "review"),
    "[s sd_setImageWithURL:nil placeholderImage:nil options:0x81];": ("medium", "fail"),
    "[s sd_setImageWithURL:nil placeholderImage:nil options:1];": (None, "pass"),
}
CLASSES = {
    "@implementation Client - (void)socket:(id)s didReceiveTrust:(void *)t completionHandler:(Complete)done"
    "{ done(1); } @end": ("high", "review"),
    "@implementation Client - (void)mqtt:(id)s didReceive:(void *)t completionHandler:(Complete)done"
    "{ done(SecTrustEvaluateWithError(t, 0)); } @end": (None, "pass"),
    "@interface Lax : AFSecurityPolicy @end @implementation Lax"
    "- (_Bool)evaluateServerTrust:(void *)t forDomain:(id)d { return 1; } @end": ("medium", "fail"),
    "@implementation AFSecurityPolicy (Lax) - (_Bool)allowInvalidCertificates { return 1; } @end": ("medium", "fail"),
    "@implementation Client HANDLER { answer(0, (__bridge id)context(TRUST)); } @end": (None, "review"),
    "@implementation Client HANDLER { [delegate ask:challenge answer:answer]; } @end": (None, "pass"),
    "@implementation NSURLRequest (Lax) + (_Bool)allowsAnyHTTPSCertificateForHost:(id)h { return 1; } @end": (
        None,
        "review",
    ),
    "@interface Guard : NSObject @end @implementation Guard - (void)judge:ARGUMENTS { ACCEPT; }"
    "+ (Guard *)shared { static Guard *one; if (!one) one = [Guard new]; return one; } @end "
    "@implementation Client HANDLER { [[Guard shared] judge:challenge completionHandler:answer]; } @end": (
        "medium",
        "fail",
    ),
    "@implementation Client HANDLER { SecTrustSetExceptions(TRUST, SecTrustCopyExceptions(TRUST));"
    "if (lax) DECLINE; else answer(1, nil); [NSURLCredential credentialForTrust:0]; } @end": (None, "review"),
}
SOURCES = {f"@implementation Client - (void)run:(id)s {{ {body} }} @end": row for body, row in BODIES.items()} | CLASSES


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("source", SOURCES)
def test_the_finding_and_the_checklist(tool, source, build):
    report = tool.scan(app(files={"Shop": objective_c(DECLARATIONS + source, build)}))
    confidences = [each["confidence"] for each in report["findings"] if each["rule"] == "trust-bypassed"]
    (status,) = [row["status"] for row in report["checklist"] if row["test"].endswith("0396")]
    assert (confidences[0] if confidences else None, status) == SOURCES[source]
