"""Which challenge handlers accept any certificate, in each kind of build."""

import pytest
from apps import OPT_OUT, app
from compiling import BUILDS, client, objective_c

pytestmark = pytest.mark.needs("lld")

SESSION = "-[Client URLSession:didReceiveChallenge:completionHandler:]"
IS_TRUST = "[METHOD isEqualToString:NSURLAuthenticationMethodServerTrust]"
BYPASSED, UNDECIDED, SOUND = ["trust-bypassed"], ["trust-override-possible"], []

HANDLERS = {
    "accepts any": (f"HANDLER {{ if ({IS_TRUST}) ACCEPT; else DECLINE; }}", BYPASSED),
    "checks for nil and for retries": (
        "HANDLER { if (!answer) return; if (!TRUST || challenge.previousFailureCount > 0) DECLINE; else ACCEPT; }",
        BYPASSED,
    ),
    "compares with a literal": (
        'HANDLER { if ([METHOD isEqualToString:@"NSURLAuthenticationMethodServerTrust"]) ACCEPT; else DECLINE; }',
        BYPASSED,
    ),
    "compares with a literal and with the constant": (
        'HANDLER { if ([METHOD isEqualToString:@"NSURLAuthenticationMethodServerTrust"]'
        f" && {IS_TRUST}) ACCEPT; else DECLINE; }}",
        BYPASSED,
    ),
    "logs behind a condition": ("HANDLER { for (int n = 0; n < mode; n++) if (lax) work(n); ACCEPT; }", BYPASSED),
    "accepts in each case of a switch": (
        "HANDLER { switch (mode) { case 0: work(7); break; case 1: check(0); break; case 2: work(mode * 9); break;"
        "case 3: socket(1, 2, 3); break; case 4: SSL_CTX_new(); break; case 5: gethostbyname(0); } ACCEPT; }",
        BYPASSED,
    ),
    "accepts a recoverable failure": (
        "HANDLER { unsigned r = 0; SecTrustEvaluate(TRUST, &r); if (r == 4 || r == 5) ACCEPT; else DECLINE; }",
        BYPASSED,
    ),
    "excuses the certificate's own faults": (
        "HANDLER { SecTrustSetExceptions(TRUST, SecTrustCopyExceptions(TRUST));"
        "if (SecTrustEvaluateWithError(TRUST, 0)) ACCEPT; else DECLINE; }",
        BYPASSED,
    ),
    "accepts in another method": (
        "- (void)judge:ARGUMENTS { ACCEPT; } HANDLER { [self judge:challenge completionHandler:answer]; }",
        BYPASSED,
    ),
    "accepts on a queue": ("HANDLER { dispatch_async(0, ^{ ACCEPT; }); }", BYPASSED),
    "obeys the evaluation": ("HANDLER { if (SecTrustEvaluateWithError(TRUST, 0)) ACCEPT; else DECLINE; }", SOUND),
    "obeys the older evaluation": (
        "HANDLER { unsigned r = 0; SecTrustEvaluate(TRUST, &r); if (r == 1 || r == 4) ACCEPT; else DECLINE; }",
        SOUND,
    ),
    "crashes on a failure": ("HANDLER { if (!SecTrustEvaluateWithError(TRUST, 0)) abort(); ACCEPT; }", SOUND),
    "accepts only another kind of challenge": (
        f"HANDLER {{ if ([METHOD isEqualToString:NSURLAuthenticationMethodClientCertificate]) ACCEPT;"
        f"else if ({IS_TRUST}) DECLINE; else answer(1, nil); }}",
        SOUND,
    ),
    "has its own anchors": (
        "HANDLER { SecTrustSetAnchorCertificates(TRUST, 0);"
        "if (SecTrustEvaluateWithError(TRUST, 0)) ACCEPT; else DECLINE; }",
        UNDECIDED,
    ),
    "has an option": ("HANDLER { answer(lax ? 0 : 1, [NSURLCredential credentialForTrust:TRUST]); }", UNDECIDED),
    "trusts one host": (
        'HANDLER { if ([challenge.protectionSpace.host isEqualToString:@"a.com"]) ACCEPT; else DECLINE; }',
        UNDECIDED,
    ),
    "lets a callee change its flag": ("HANDLER { _Bool ok = 1; check(&ok); if (ok) ACCEPT; else DECLINE; }", UNDECIDED),
    "lets a block change its flag": (
        "HANDLER { __block _Bool ok = 1; [delegate each:^{ ok = 0; }]; if (ok) ACCEPT; else DECLINE; }",
        UNDECIDED,
    ),
    "lets a validator replace the credential": (
        "HANDLER { id made = [NSURLCredential credentialForTrust:TRUST]; [delegate validate:&made]; answer(0, made); }",
        UNDECIDED,
    ),
    "lets a stored block change its flag": (
        "HANDLER { __block _Bool ok = 1; delegate = ^{ ok = 0; }; work(0); if (ok) ACCEPT; else DECLINE; }",
        UNDECIDED,
    ),
    "lets a callee change a variable": (
        "_Bool ok; HANDLER { ok = 1; work(0); if (ok) ACCEPT; else DECLINE; }",
        UNDECIDED,
    ),
    "declines in a case that has no code of its own": (
        "HANDLER { long choice = 2; switch (mode) { case 0: work(7); choice = 0; break; case 1: break;"
        "case 2: check(0); choice = 0; break; case 3: socket(1, 2, 3); choice = 0; break;"
        "case 4: SSL_CTX_new(); choice = 0; break; default: gethostbyname(0); choice = 0; }"
        "answer(choice, [NSURLCredential credentialForTrust:TRUST]); }",
        UNDECIDED,
    ),
    "refuses by an exception": ("HANDLER { @try { work(0); ACCEPT; } @catch (id error) { DECLINE; } }", UNDECIDED),
    "accepts after an exception": ("HANDLER { @try { work(0); DECLINE; } @catch (id error) { ACCEPT; } }", UNDECIDED),
    "evaluates a trust of its own": (
        "HANDLER { if (SecTrustEvaluateWithError(SecTrustCopy(TRUST), 0)) ACCEPT; else DECLINE; }",
        UNDECIDED,
    ),
    "may pass the challenge on": (
        "HANDLER { if (delegate) [delegate ask:challenge answer:answer]; else ACCEPT; }",
        UNDECIDED,
    ),
}


def trust_findings(tool, code, ats=OPT_OUT):
    return [each for each in tool.scan(app(ats, {"Shop": code}))["findings"] if each["rule"].startswith("trust-")]


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("case", HANDLERS)
def test_the_verdict_on_a_handler(tool, case, build):
    methods, rules = HANDLERS[case]
    found = trust_findings(tool, client(methods, build))
    assert [finding["rule"] for finding in found] == rules
    assert all(finding["evidence"][0]["function"] == SESSION for finding in found)


@pytest.mark.parametrize("build", BUILDS)
def test_a_handler_in_a_category_that_answers_the_sender(tool, build):
    source = """@implementation NSObject (Lax)
    - (void)connection:(id)c willSendRequestForAuthenticationChallenge:(NSURLAuthenticationChallenge *)challenge {
      [challenge.sender useCredential:[NSURLCredential credentialForTrust:TRUST] forAuthenticationChallenge:challenge];
    } @end"""
    (finding,) = trust_findings(tool, objective_c(source, build))
    assert finding["subject"] == "-[NSObject(Lax) connection:willSendRequestForAuthenticationChallenge:]"


@pytest.mark.parametrize("answers", ["01", "10"])
def test_a_method_that_a_subclass_overrides_decides_nothing(tool, answers):
    source = """@implementation Client - (_Bool)isLax { return BASE; }
    HANDLER { if ([self isLax]) ACCEPT; else DECLINE; } @end
    @interface Other : Client @end @implementation Other - (_Bool)isLax { return SUB; } @end"""
    assert [
        finding["rule"]
        for finding in trust_findings(tool, objective_c(source.replace("BASE", answers[0]).replace("SUB", answers[1])))
    ] == UNDECIDED


WEB_VIEW = "- (void)webView:(id)view didReceiveAuthenticationChallenge:ARGUMENTS { ACCEPT; }"
WEB = {"NSAllowsArbitraryLoadsInWebContent": True}


@pytest.mark.parametrize(
    ("methods", "ats", "confidence"),
    [
        ("HANDLER { ACCEPT; }", OPT_OUT, "high"),
        ("HANDLER { ACCEPT; }", None, "medium"),
        ("HANDLER { ACCEPT; }", WEB, "medium"),
        (WEB_VIEW, WEB, "high"),
    ],
)
def test_confidence_says_whether_ats_may_overrule_it(tool, methods, ats, confidence):
    (finding,) = trust_findings(tool, client(methods), ats)
    assert (finding["confidence"], finding["failsGate"]) == (confidence, True)


def test_a_credential_outside_any_handler_is_still_named(tool):
    methods = "HANDLER { DECLINE; } - (id)credential:(void *)t { return [NSURLCredential credentialForTrust:t]; }"
    (finding,) = trust_findings(tool, client(methods))
    assert [exhibit["function"] for exhibit in finding["evidence"]] == ["-[Client credential:]"]


def test_the_web_content_key_is_not_blamed_for_a_session_handler(tool):
    code = client(HANDLERS["has an option"][0])
    for ats, rules in ((OPT_OUT, UNDECIDED), ({"NSAllowsArbitraryLoadsInWebContent": True}, [])):
        report = tool.scan(app(ats, {"Shop": code}))
        assert [each["rule"] for each in report["findings"] if each["rule"].startswith("trust-")] == rules
        assert [row["status"] for row in report["checklist"] if row["test"] == "MASTG-TEST-0396"] == ["review"]
