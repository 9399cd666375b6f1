"""Constants that reach calls: trust settings, versions of TLS, connections and URLs."""

import html
import json
import struct

import pytest
from apps import HTTP, OPT_OUT, ROOT, app, exceptions, labels
from compiling import BUILDS, assembly, client, objective_c, swift

pytestmark = pytest.mark.needs("lld")

RULES = ("trust-bypassed", "tls-lowered-in-code", "tls-floor-in-code", "cleartext-connection")
RUN = "-[Client run:]"
KEY = "kCFStreamSSLValidatesCertificateChain"
PLAIN = "nw_parameters_create_secure_tcp(NW_PARAMETERS_DISABLE_PROTOCOL, NW_PARAMETERS_DEFAULT_CONFIGURATION)"
SECURE = PLAIN.replace("DISABLE_PROTOCOL", "DEFAULT_CONFIGURATION")
TRUST, LOWERED = f"trust-bypassed {RUN}", f"tls-lowered-in-code {RUN} high"


def socket_to(host, service, kind=1):
    return f'void *found; getaddrinfo("{host}", "{service}", 0, &found); connect(socket(2, {kind}, 0), found, 16);'


def socket_with(address):
    filled = f'struct address to = {address}; memcpy(&to.host, gethostbyname("a.com"), mode);'
    return filled + "connect(socket(2, 1, 0), &to, 16);"


BODIES = {
    "[s setAllowInvalidCertificates:1];": [f"{TRUST} medium"],
    "[s setValidatesDomainName:0];": [f"{TRUST} medium"],
    "[s setValidatesSecureCertificate:0];": [f"{TRUST} high"],
    "if (lax) [s setAllowInvalidCertificates:1];": [f"{TRUST} low"],
    "[s setAllowInvalidCertificates:lax]; [s setValidatesDomainName:mode != 0];": [],
    f"[s setObject:kCFBooleanFalse forKey:{KEY}];": [f"{TRUST} high"],
    f"[s setObject:kCFBooleanTrue forKey:{KEY}]; [s setObject:kCFBooleanFalse forKey:kCFStreamSSLLevel];": [],
    f"delegate = @{{kCFStreamSSLLevel: s, {KEY}: [NSNumber numberWithBool:0]}};": [f"{TRUST} high"],
    f"[NSDictionary dictionaryWithObjectsAndKeys:s, kCFStreamSSLLevel, kCFBooleanFalse, {KEY}, nil];": [
        f"{TRUST} high"
    ],
    "s.TLSMinimumSupportedProtocolVersion = 0x302;": [LOWERED],
    "SSLSetProtocolVersionMin(0, 4);": [LOWERED],
    "if (lax) s.TLSMinimumSupportedProtocol = 7; else s.TLSMinimumSupportedProtocolVersion = 0x303;": [LOWERED],
    "if (lax) s.TLSMinimumSupportedProtocol = 8; else s.TLSMinimumSupportedProtocolVersion = 0x304;": [],
    "if (mode == 1) SSLSetProtocolVersionMin(0, 4); else SSLSetProtocolVersionMin(0, lax ? 7 : 8);": [
        "tls-floor-in-code medium"
    ],
    f"if ([s SR_SSLPinnedCertificates]) [s setObject:kCFBooleanFalse forKey:{KEY}];": [],
    "SSLSetProtocolVersionMin(0, 4); SSLSetProtocolVersionMin(0, 7);": [LOWERED],
    "@try { work(0); } @catch (id error) { SSLSetProtocolVersionMin(0, 4); }": [LOWERED],
    "int v = 4; switch (mode) { case 0: work(7); v = 8; break; case 1: break; case 2: check(0); v = 8; break;"
    "case 3: socket(1, 2, 3); v = 8; break; case 4: abort(); default: gethostbyname(0); v = 10; }"
    "SSLSetProtocolVersionMin(0, v);": [LOWERED],
    f'[s setObject:kCFBooleanFalse forKey:@"{KEY}"];': [f"{TRUST} high"],
    f'nw_connection_create(nw_endpoint_create_host("a.com", "9"), {PLAIN.replace("tcp", "udp")});': [
        "cleartext-connection a.com high"
    ],
    socket_with("{16, 2, 0x5000}"): ["cleartext-connection a.com medium"],
    socket_with("{16, 2, 0xBB01}"): [],
    socket_with("{16, 1}"): [],
    "s.TLSMinimumSupportedProtocolVersion = mode;": ["tls-floor-in-code medium"],
    f'nw_connection_create(nw_endpoint_create_host("a.com", "80"), {PLAIN});': ["cleartext-connection a.com high"],
    f'nw_connection_create(nw_endpoint_create_host("a.local", "80"), {PLAIN});': ["cleartext-connection a.local low"],
    f"nw_connection_create(0, {PLAIN});": [f"cleartext-connection {RUN} low"],
    f'nw_connection_create(nw_endpoint_create_host("a.com", "80"), {SECURE});': [],
    socket_to("a.com", "1883"): ["cleartext-connection a.com medium"],
    socket_to("a.com", "https"): [],
    socket_to("localhost", "80"): [],
    socket_to("8.8.8.8", "53", kind=2): [],
    socket_to("a.com", "80") + "SSL_CTX_new();": [],
    'gethostbyname("a.com"); unsigned short to[8]; to[1] = 0xBB01; connect(socket(2, 1, 0), to, 16);': [],
}


def run(body, build="release"):
    return client(f"- (void)run:(NSURLSessionConfiguration *)s {{ {body} }}", build)


def findings(tool, code, ats=None, rules=RULES):
    return [each for each in tool.scan(app(ats, {"Shop": code}))["findings"] if each["rule"] in rules]


def verdicts(found):
    return sorted(f"{labels([finding])[0]} {finding['confidence']}" for finding in found)


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("body", BODIES)
def test_the_verdict_on_a_constant(tool, body, build):
    assert verdicts(findings(tool, run(body, build))) == BODIES[body]


def test_a_call_that_the_compiler_outlined_belongs_to_each_of_its_users(tool):
    user = "_{0}: stp x29, x30, [sp, #-16]!\nmov x29, sp\nbl _OUTLINED_FUNCTION_0\nldp x29, x30, [sp], #16\nret\n"
    source = user.format("first") + user.format("second") + "_OUTLINED_FUNCTION_0: mov w1, #4\n"
    code = assembly(source + "b _SSLSetProtocolVersionMin\n.subsections_via_symbols")
    assert labels(findings(tool, code)) == ["tls-lowered-in-code first", "tls-lowered-in-code second"]


def test_a_constant_belongs_to_the_function_that_knows_it(tool):
    source = """__attribute__((noinline)) void lower(void) { SSLSetProtocolVersionMin(0, 4); work(0); }
    __attribute__((noinline)) void set(int version) { SSLSetProtocolVersionMin(0, version); work(0); }
    void start(void) { lower(); work(1); } void choose(void) { set(7); work(2); }"""
    assert labels(findings(tool, objective_c(source))) == [
        "tls-floor-in-code",
        "tls-lowered-in-code choose",
        "tls-lowered-in-code lower",
    ]


def test_plain_parameters_that_are_handed_on_are_a_lead(tool):
    source = f"void *make(void) {{ return {PLAIN}; }} void open(void *given) {{ nw_connection_create(0, given); }}"
    assert verdicts(findings(tool, objective_c(source))) == ["cleartext-connection make low"]


def lowering(count, padding=""):
    functions = "".join(
        f"static void f{n}(void) {{ work({n}); SSLSetProtocolVersionMin(0, 4); }}" for n in range(count)
    )
    table = ", ".join(f"f{n}" for n in range(count))
    return objective_c(f"{padding} {functions} void *table[] = {{{table}}};", "smallest")


def test_without_a_name_the_finding_outlives_a_rebuild_but_excuses_no_further_call(tool):
    (finding,) = findings(tool, lowering(1))
    assert (finding["subject"], finding["evidence"][0]["function"]) == ("Shop", None)

    tool.write("old.ipa", app(files={"Shop": lowering(1)}))
    for code, status in ((lowering(1, "void pad(void) { work(9); }"), "unchanged"), (lowering(2), "wider")):
        report = tool.scan(app(files={"Shop": code}), "--baseline", "old.ipa")
        assert [each["status"] for each in report["findings"] if each["rule"] in RULES] == [status]


URLS = {
    '[NSURL URLWithString:@"http://a.com/v1"];': "high",
    '[[NSURL alloc] initWithString:@"http://a.com/v1"];': "high",
    '[NSURL URLWithString:[NSString stringWithFormat:@"http://a.com/%d", mode]];': "high",
    '[NSURL URLWithString:[NSString stringWithFormat:@"%@/%d", @"http://a.com/v1", mode]];': "high",
    "[NSURL URLWithString:[base stringByAppendingString:delegate]];": "high",
    "[NSURL URLWithString:delegate]; delegate = base;": "medium",
    '[[NSAttributedString alloc] initWithString:@"http://a.com/v1"];': "medium",
}


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("body", URLS)
def test_a_url_that_reaches_a_constructor_names_its_function(tool, body, build):
    base = 'NSString *base = @"http://a.com/v1";' if "base" in body else ""
    code = objective_c(f"{base} @implementation Client - (void)run:(id)s {{ {body} }} @end", build)
    (finding,) = findings(tool, code, OPT_OUT, ["cleartext-endpoint"])
    assert finding["confidence"] == URLS[body]
    assert finding["evidence"][0].get("function") == (RUN if URLS[body] == "high" else None)


SWIFT = """
@_silgen_name("$s10Foundation3URLV6stringACSgSSh_tcfC") func url(_ text: String) -> Int
@_silgen_name("keep") func keep(_ number: Int, _ text: String)
@_silgen_name("$s9Alamofire22DisabledTrustEvaluatorCACycfC") func evaluator() -> Int
public struct Settings { public var port = 0, host = "" }
public enum Region { case a, b, c, d, e }
public func host(of region: Region) -> String {
    switch region { case .a: "f.io"; case .b: "second"; case .c: "the third one"; case .d: "4"; case .e: "g.io" }
}
public enum Shop {
    public static func load() -> Int { url("http://a.io/v1") &+ evaluator() }
    public static func pass() { keep(1, "api.bb.io") }
    public static func fill(_ settings: inout Settings) { settings.host = "c.io" }
    public static func triple() -> (Int, Int, String) { (1, 2, "e.io") }
    public static func name() -> String { "x.dddddddddd.io" }
}
"""


@pytest.mark.parametrize("level", ["-O", "-Osize"])
def test_small_strings_of_swift_are_searched(tool, level):
    entry = HTTP | {"NSIncludesSubdomains": True}
    ats = exceptions({"a.io": HTTP, "bb.io": entry, "c.io": HTTP, "dddddddddd.io": entry, "unused.io": HTTP})
    ats["NSExceptionDomains"] |= {"e.io": HTTP, "f.io": HTTP, "g.io": HTTP}
    code = swift(SWIFT, level)
    assert b"a.io/v1" not in code
    found = findings(tool, code, ats, ["cleartext-endpoint", "unused-exception", "unused-subdomains", "trust-bypassed"])
    assert verdicts(found) == [
        "cleartext-endpoint a.io high",
        "trust-bypassed code.Shop.load high",
        "unused-exception unused.io low",
    ]


def test_a_swift_connection_is_followed_through_its_copies(tool):
    """As Xcode compiles `NWConnection(host: "a.com", port: 80, using: .tcp)`."""
    network = "_$s7Network"
    code = assembly(f"""_open: stp x29, x30, [sp, #-16]!
        mov x29, sp
        sub x22, sp, x9
        sub x23, x22, x9
        sub x24, x23, x9
        mov sp, x24
        mov x0, #0x2e61
        movk x0, #0x6f63, lsl #16
        movk x0, #0x6d, lsl #32
        mov x1, #0xe500000000000000
        mov x8, x22
        bl "{network}10NWEndpointO4HostO13stringLiteralAESS_tcfC"
        mov w0, #80
        mov x8, x23
        bl "{network}10NWEndpointO4PortV14integerLiteralAEs6UInt16V_tcfC"
        mov x0, x24
        mov x1, x22
        blr x19
        bl "{network}12NWParametersC3tcpACvgZ"
        mov x2, x0
        mov x0, x24
        mov x1, x23
        bl "{network}12NWConnectionC4host4port5usingAcA10NWEndpointO4HostO_AH4PortVAA12NWParametersCtcfC"
        ret""")
    (finding,) = findings(tool, code)
    assert finding["evidence"][0]["text"] == "Network.NWConnection.init(a.com:80, no TLS)"


def function(name, body):
    return f"_{name}: stp x29, x30, [sp, #-16]!\nmov x29, sp\n{body}\nldp x29, x30, [sp], #16\nret\n"


def imported(register, name):
    return f'adrp {register}, "_{name}"@GOTPAGE\nldr {register}, [{register}, "_{name}"@GOTPAGEOFF]'


@pytest.mark.parametrize(("flag", "expected"), [(0, ["trust-bypassed open"]), (1, [])])
def test_a_dictionary_literal_of_swift_in_a_routine_that_is_not_recognised(tool, flag, expected):
    """As Xcode compiles `[kCFStreamSSLValidatesCertificateChain as String: false] as [String: Any]`."""
    body = f"""bl _swift_allocObject
        mov x19, x0
        mov w8, #1
        str x8, [x19, #16]
        {imported("x0", KEY)}
        ldr x0, [x0]
        bl "_$sSS10FoundationE36_unconditionallyBridgeFromObjectiveCySSSo8NSStringCSgFZ"
        stp x0, x1, [x19, #32]
        mov w8, #{flag}
        strb w8, [x19, #48]
        {imported("x8", "$sSbN")}
        str x8, [x19, #72]
        mov x0, x19
        bl _specialised"""
    code = assembly(function("open", body) + function("specialised", "nop\n" * 100))
    assert labels(findings(tool, code)) == expected


def test_the_lax_evaluator_of_a_static_alamofire_counts_only_where_it_is_made(tool):
    source = """__attribute__((objc_runtime_name("_TtC9Alamofire22DisabledTrustEvaluator")))
    @interface Lax : NSObject @end @implementation Lax @end
    __attribute__((used, section("__TEXT,__swift5_types"))) static int types = 1;
    extern char lax __asm("_OBJC_CLASS_$__TtC9Alamofire22DisabledTrustEvaluator");
    void *objc_opt_self(void *), *swift_allocObject(void *, long, long);
    __attribute__((noinline)) void *accessor(void) { return objc_opt_self(&lax); }
    void make(void) { swift_allocObject(accessor(), 16, 7); work(0); }
    void mention(void) { check(accessor()); swift_allocObject(0, 16, 7); }"""
    assert labels(findings(tool, objective_c(source))) == ["trust-bypassed make"]


@pytest.mark.parametrize("form", ["text", "html", "markdown", "sarif", "github", "gitlab", "xcode", "json"])
def test_each_format_gives_the_function_the_address_and_the_call(tool, form):
    sample = ROOT / "Samples/Bypass.ipa"
    (finding,) = [each for each in tool.report(sample)["findings"] if each["rule"] == "tls-lowered-in-code"]
    unescaped = html.unescape(tool.run(sample, "--format", form).stdout).replace("\\", "")
    text = " ".join(unescaped.split())
    assert all(part in text for part in ("Client prepare:", finding["evidence"][0]["address"], "Version: 0x301"))


def not_followed(report):
    return [each["reason"] for each in report["bundles"][0]["code"]["callsNotFollowed"]]


def test_code_that_cannot_be_followed_keeps_its_imports_and_says_so(tool):
    source = "void lower(void) { SSLSetProtocolVersionMin(0, 4); }"
    plain = objective_c(source)
    encrypted = bytearray(objective_c(source, linker_flags="-encryptable"))
    struct.pack_into("<I", encrypted, encrypted.index(struct.pack("<II", 0x2C, 24)) + 16, 1)
    for code, reason in (
        (plain[:4] + struct.pack("<I", 0x01000007) + plain[8:], "not-arm64"),
        (objective_c(source, linker_flags="-no_function_starts"), "unreadable-tables"),
        (bytes(encrypted), "encrypted"),
    ):
        tool.write("old.ipa", app(files={"Shop": plain}))
        report = tool.scan(app(files={"Shop": code}), "--baseline", "old.ipa")
        assert (not_followed(report), report["fixed"]) == ([reason], [])
        assert "tls-floor-in-code" in labels(report["findings"])
        notice = "code-not-inspected" if reason == "encrypted" else "Calls were not followed in Shop"
        assert notice in tool.run("Shop.ipa").stdout


def test_the_work_on_one_function_is_bounded_and_costs_no_other_its_finding(tool):
    call = "b _SSLSetProtocolVersionMin"
    code = assembly(f"_long: .rept 1600000\nnop\n.endr\n{call}\n_lower: mov w1, #4\n{call}\n.subsections_via_symbols")
    report = tool.scan(app(files={"Shop": code}))
    assert not_followed(report) == ["past-limit"]
    assert labels(report["findings"]) == ["tls-floor-in-code", "tls-lowered-in-code lower"]
    assert "Calls were not followed in long of Shop" in tool.run("Shop.ipa").stdout


def test_a_name_from_the_code_stays_text(tool):
    code = assembly('"_\033[31m::error::x": mov w1, #4\nb _SSLSetProtocolVersionMin')
    tool.write("Shop.ipa", app(files={"Shop": code}))
    assert "\033" not in tool.run("Shop.ipa").stdout
    assert "\033" in json.loads(tool.run("Shop.ipa", "--format", "json").stdout)["inputs"][0]["findings"][0]["subject"]
