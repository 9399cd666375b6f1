"""The crypto, storage, auth and web view rules, and the rows of the checklist that they decide."""

import functools
import json

import pytest
from apps import APP, ROOT, app
from compiling import BUILDS, full_swift, with_frameworks

pytestmark = pytest.mark.needs("lld")

KEY = "only-for-a-test!"
DECLARATIONS = """
int CCCryptorCreate(int, int, int, const void *, unsigned long, const void *, void **);
int CCCryptorCreateWithMode(int, int, int, int, const void *iv, const void *key, unsigned long, void **);
int SecKeyEncrypt(void *, int), SecItemCopyMatching(id, void *), ptrace(int), sysctl(void *), getpid(void), pick(void);
int SecRandomCopyBytes(void *, unsigned long, void *), sqlite3_key(void *, const void *, int), access(const char *);
void CCHmac(int, const void *, unsigned long), CC_SHA1(const void *, unsigned, void *);
id NSSearchPathForDirectoriesInDomains(long, long, _Bool);
extern id const kSecAttrKeyTypeEC, NSFileProtectionKey, NSFileProtectionNone, UIPasteboardOptionLocalOnly,
    UIPasteboardOptionExpirationDate, kSecAttrAccessibleAfterFirstUnlock;
@interface NSUUID : NSObject + (id)UUID; @end
@interface NSMutableDictionary : NSObject @end
@interface NSObject (More)
- (id)UUIDString; - (id)firstObject; - (id)password; - (const char *)UTF8String; - (id)sourceApplication;
- (id)initWithSuiteName:(id)name; - (id)initForReadingWithData:(id)data; - (void)setRequiresSecureCoding:(_Bool)flag;
- (id)decodeObjectForKey:(id)key; - (id)URLByAppendingPathComponent:(id)name; - (void)addUserScript:(id)script;
- (void)setItems:(id)items options:(id)options; - (_Bool)canEvaluatePolicy:(long)policy error:(void *)error;
- (id)initWithBase64EncodedString:(id)text options:(long)options; - (_Bool)respondsToSelector:(SEL)selector;
@end
@interface Client : NSObject @end
#define AES(options, key, iv) CCCrypt(0, 0, options, key, 16, iv, p, 64, p, 80, 0)
#define DEFAULTS [NSUserDefaults standardUserDefaults]
#define GENERAL [UIPasteboard generalPasteboard]
#define ACCESS(flags) SecAccessControlCreateWithFlags(0, kSecAttrAccessibleWhenUnlocked, flags, 0)
#define FOLDER(n) [NSURL fileURLWithPath:[NSSearchPathForDirectoriesInDomains(n, 1, 1) firstObject]]
#define READ(folder) [(WKWebView *)x loadFileURL:x allowingReadAccessToURL:folder]
#define RUN(script) [(WKWebView *)x evaluateJavaScript:script completionHandler:0]
"""
# By rule: a method's name, its body, and the confidence of its finding. `x` is an object and `p` a pointer.
CASES = {
    "weak-cipher": [
        ("encrypts", "CCCrypt(0, 1, 1, p, 8, p, p, 64, p, 80, 0);", "high"),
        ("eitherWay", "CCCrypt(pick(), 4, 0, p, 8, p, p, 64, p, 80, 0);", "high"),
        ("onlyDecrypts", "CCCrypt(1, 2, 1, p, 24, p, p, 64, p, 80, 0);", "low"),
        ("asAnOption", "CCCrypt(0, pick() ? 2 : 0, 1, p, 24, p, p, 64, p, 80, 0);", "low"),
        ("usesAES", "AES(1, p, p);", None),
    ],
    "ecb-mode": [
        ("padded", "AES(3, p, 0);", "high"),
        ("unpadded", "AES(2, p, 0);", "high"),
        ("withMode", "CCCryptorCreateWithMode(0, 1, 0, 1, 0, p, 16, p);", "high"),
        ("oneBlock", "CCCrypt(0, 0, 2, p, 16, 0, p, 16, p, 16, 0);", None),
        ("blockPrimitive", "CCCryptorCreate(0, 0, 2, p, 16, 0, p);", None),
        ("streamCipher", "CCCrypt(0, 4, 2, p, 16, 0, p, 64, p, 80, 0);", None),
    ],
    "hardcoded-key": [
        (
            "base64",
            'AES(1, [[[NSData alloc] initWithBase64EncodedString:@"MDEyMzQ1Njc4OWFiY2RlZg==" options:0] bytes], p);',
            "high",
        ),
        ("hashed", f'char key[32]; CC_SHA256("{KEY}", 16, key); AES(1, key, p);', "high"),
        ("database", f'sqlite3_key(p, "{KEY}", 16);', "high"),
        ("derived", f'CCKeyDerivationPBKDF(2, "{KEY}", 16, p, 16, 3, 600000, p, 32);', "high"),
        ("random", "char key[16] = {0}; SecRandomCopyBytes(0, 16, key); AES(1, key, p);", None),
        ("joined", 'AES(1, [[@"prefix" stringByAppendingString:x] UTF8String], p);', None),
        ("hashOfInput", "char key[32]; CC_SHA256(p, 16, key); AES(1, key, p);", None),
    ],
    "static-iv": [
        ("zeros", "char iv[16] = {0}; AES(1, p, iv);", "high"),
        ("counter", f'CCCryptorCreateWithMode(0, 4, 0, 0, "{KEY}", p, 16, p);', "high"),
        ("decrypts", "CCCrypt(1, 0, 1, p, 16, 0, p, 64, p, 80, 0);", None),
        ("hasNoIV", "AES(3, p, 0);", None),
    ],
    "short-key": [
        (
            "curve",
            "SecKeyCreateRandomKey(@{kSecAttrKeyType: kSecAttrKeyTypeEC, kSecAttrKeySizeInBits: @192}, 0);",
            "high",
        ),
        ("asStrings", 'SecKeyCreateRandomKey(@{@"type": @"42", @"bsiz": @1024}, 0);', "high"),
        ("unknownType", "SecKeyCreateRandomKey(@{kSecAttrKeyType: x, kSecAttrKeySizeInBits: @256}, 0);", None),
        (
            "query",
            "SecItemCopyMatching(@{kSecAttrKeyType: kSecAttrKeyTypeRSA, kSecAttrKeySizeInBits: @1024}, 0);",
            None,
        ),
    ],
    "weak-hash": [
        ("pinDigest", "CC_SHA1(p, 8, p); pick();", "medium"),
        ("ofInput", "CC_MD5([[x password] UTF8String], 8, p);", "medium"),
        ("mappingName", "CC_MD5(p, 9, p); pick();", "low"),
        ("handshake", 'NSLog(@"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"); CC_SHA1(p, 8, p);', None),
    ],
    "weak-random": [
        ("makeNonce", "*(int *)p = rand();", "medium"),
        ("fillsIV", "int iv[4] = {rand(), rand(), rand(), rand()}; AES(1, p, iv);", "medium"),
        ("spinner", "*(int *)p = rand() % 360;", None),
    ],
    "weak-key-derivation": [
        ("salt", 'CCKeyDerivationPBKDF(2, p, 8, "saltsalt", 8, 3, 600000, p, 32);', "high"),
        ("enough", "CCKeyDerivationPBKDF(2, p, 8, p, 8, 3, 10000, p, 32);", None),
    ],
    "rsa-no-padding": [
        ("raw", "SecKeyEncrypt(p, 0);", "high"),
        (
            "table",
            "SecKeyCreateEncryptedData(p, pick() ? kSecKeyAlgorithmRSAEncryptionRaw "
            ": kSecKeyAlgorithmRSAEncryptionOAEPSHA256, x, 0);",
            None,
        ),
    ],
    "secret-in-defaults": [
        (
            "suite",
            '[[[NSUserDefaults alloc] initWithSuiteName:@"group.shop"] setObject:x forKey:@"API_KEY"];',
            "medium",
        ),
        ("pin", '[DEFAULTS setValue:x forKey:@"com.acme.userPIN"];', "medium"),
        ("cleared", '[DEFAULTS setObject:nil forKey:@"password"];', None),
        ("flag", '[DEFAULTS setObject:@YES forKey:@"password"];', None),
        ("fresh", '[DEFAULTS setObject:[[NSUUID UUID] UUIDString] forKey:@"token"];', None),
        ("remembers", '[DEFAULTS setObject:x forKey:@"rememberPassword"];', None),
        ("expiry", '[DEFAULTS setObject:x forKey:@"tokenExpiry"];', None),
        ("spin", '[DEFAULTS setObject:x forKey:@"spin"];', None),
        (
            "parameters",
            '[DEFAULTS setObject:x forKey:@"name"]; [(id)[NSMutableDictionary new] setObject:x forKey:@"token"];',
            None,
        ),
    ],
    "secret-logged": [
        ("colon", 'NSLog(@"user %@, password: %@", x, x);', "medium"),
        ("word", 'NSLog(@"The password was changed by %@", x);', None),
        ("push", 'NSLog(@"Device token: %@", x);', None),
        ("failure", 'NSLog(@"Failed to refresh the token: %@", x);', None),
    ],
    "file-protection-off": [
        ("attribute", 'NSLog(@"%@", @{NSFileProtectionKey: NSFileProtectionNone});', "high"),
        ("unlessOpen", "[(NSData *)x writeToFile:x options:0x30000000 error:0];", None),
        ("compares", "if (x == NSFileProtectionNone) pick();", None),
    ],
    "biometric-passcode-fallback": [
        ("either", "ACCESS(0x8 | 0x10 | 0x4000);", "high"),
        ("both", "ACCESS(0x8 | 0x10 | 0x8000);", None),
        ("option", "ACCESS(pick() ? 1 : 8);", None),
    ],
    "webview-file-origin": [
        ("asText", '[x setValue:@"TRUE" forKey:@"allowUniversalAccessFromFileURLs"];', "high"),
        ("perhaps", 'if (pick()) [x setValue:@YES forKey:@"allowFileAccessFromFileURLs"];', "low"),
        ("fromOption", '[x setValue:[x password] forKey:@"allowFileAccessFromFileURLs"];', None),
    ],
    "webview-broad-read": [
        ("documents", "READ(FOLDER(9));", "high"),
        ("root", 'READ([NSURL fileURLWithPath:@"/"]);', "high"),
        ("caches", "READ(FOLDER(13));", None),
        ("subfolder", 'READ([FOLDER(9) URLByAppendingPathComponent:@"pages"]);', None),
    ],
    "webview-inspectable": [
        ("ifAvailable", "if ([x respondsToSelector:@selector(setInspectable:)]) [x setInspectable:1];", "high"),
        ("ifAsked", "if (pick()) [x setInspectable:1];", None),
    ],
    "webview-dom-access": [
        (
            "writes",
            """RUN(([NSString stringWithFormat:@"document.getElementById('%@').value = '%@'", x, x]));""",
            "high",
        ),
        ("height", 'RUN(@"document.body.scrollHeight");', None),
    ],
    "insecure-unarchive": [
        ("reads", "[[[NSKeyedUnarchiver alloc] initForReadingWithData:x] decodeObjectForKey:x];", "high"),
        (
            "secures",
            "id u = [[NSKeyedUnarchiver alloc] initForReadingWithData:x]; [u setRequiresSecureCoding:1];",
            None,
        ),
    ],
}


def code(methods, build="release"):
    bodies = "\n".join(f"- (void){name}:(id)x with:(void *)p {{ {body} }}" for name, body in methods)
    return with_frameworks(f"{DECLARATIONS}@implementation Client\n{bodies}\n@end", build)


def scan(tool, body, family="all", files=None):
    return tool.scan(app(None, {"Shop": code([("run", body)])} | (files or {})), "--checks", family)


def status(report, test):
    return next(row["status"] for row in report["checklist"] if row["test"].endswith(test))


def findings(report, rule):
    return [finding for finding in report["findings"] if finding["rule"] == rule]


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("rule", CASES)
def test_a_rule_tells_its_cases_apart(tool, rule, build):
    report = tool.scan(app(None, {"Shop": code([case[:2] for case in CASES[rule]], build)}), "--checks", "all")
    found = {finding["subject"]: finding["confidence"] for finding in findings(report, rule)}
    assert found == {f"-[Client {name}:with:]": confidence for name, _, confidence in CASES[rule] if confidence}


def test_an_option_belongs_to_the_caller_that_picks_it(tool):
    methods = [
        ("wrapper", "AES(x ? 3 : 1, p, p); pick();"),
        ("weak", '[self wrapper:@"ecb" with:p]; pick();'),
        ("sound", "[self wrapper:0 with:p]; pick();"),
    ]
    report = tool.scan(app(None, {"Shop": code(methods)}), "--checks", "crypto")
    assert [(each["subject"], each["confidence"]) for each in findings(report, "ecb-mode")] == [
        ("-[Client weak:with:]", "high")
    ]


def test_a_table_of_keychain_classes_is_no_finding(tool):
    table = "pick() ? kSecAttrAccessibleAlways : kSecAttrAccessibleAfterFirstUnlock"
    counts = [
        len(findings(scan(tool, f"SecItemAdd(@{{kSecAttrAccessible: {value}}}, 0);"), "keychain-always-accessible"))
        for value in (table, "kSecAttrAccessibleAlways", '@"dku"')
    ]
    assert counts == [0, 1, 1]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("[GENERAL setString:x];", ["review", "fail", "fail", "fail"]),
        ('[GENERAL setString:@""];', ["pass"] * 4),
        (
            '[GENERAL setItems:x options:@{UIPasteboardOptionLocalOnly: @YES}]; [GENERAL setString:@""];',
            ["review", "pass", "fail", "pass"],
        ),
    ],
)
def test_the_pasteboard(tool, body, expected):
    report = scan(tool, body, "storage")
    assert [status(report, test) for test in ("0276", "0278", "0279", "0280")] == expected


@pytest.mark.parametrize(
    ("test", "body", "expected"),
    [
        ("0240", 'access("/Applications/Cydia.app");', "pass"),
        ("0240", "pick();", "fail"),
        ("0248", "[x canEvaluatePolicy:2 error:0];", "pass"),
        ("0248", "[x canEvaluatePolicy:1 error:0];", "review"),
        ("0401", "getpid(); sysctl(p);", "review"),
        ("0401", "ptrace(30);", "fail"),
        ("0311", "*(int *)p = rand();", "review"),
        ("0333", "READ([x password]);", "review"),
        ("0333", 'READ([x URLByAppendingPathComponent:@"pages"]);', "pass"),
        ("0317", "CCCryptorCreate(0, 0, 2, p, 16, 0, p);", "review"),
        ("0213", "AES(1, p, p);", "review"),
        ("0266", '[x evaluatePolicy:1 localizedReason:@"a" reply:x]; ACCESS(8);', "review"),
    ],
)
def test_a_row(tool, test, body, expected):
    assert status(scan(tool, body), test) == expected


def test_an_sdk_is_named_or_excused(tool):
    body = 'access("/Applications/Cydia.app"); CC_MD5(p, 8, p); AES(3, p, 0); CCCryptorCreate(0, 0, 3, p, 16, 0, p);'
    library = code([("one", body), ("two", "AES(3, p, 0); pick();")])
    report = scan(tool, "pick();", files={"Frameworks/SDWebImage.framework/SDWebImage": library})
    assert [(each["subject"], each["component"]) for each in findings(report, "ecb-mode")] == [("SDWebImage",) * 2]
    assert findings(report, "weak-hash") == []
    [hashing] = [row for row in report["checklist"] if row["test"].endswith("0211")]
    assert "in the SDK SDWebImage" in hashing["note"]
    assert status(report, "0240") == "fail"


def test_biometrics_in_a_library_for_something_else_may_be_off(tool):
    library = code([("ask", '[x evaluatePolicy:1 localizedReason:@"a" reply:x];')])
    reports = [
        scan(tool, "pick();", "auth", {f"Frameworks/{name}.framework/{name}": library})
        for name in ("AppLock", "Database")
    ]
    assert [findings(report, "biometric-event-only")[0]["confidence"] for report in reports] == ["high", "low"]


def test_a_defence_in_an_unknown_framework_needs_review(tool):
    library = code([("check", 'access("/Applications/Cydia.app");')])
    assert status(scan(tool, "pick();", files={"Frameworks/Kit.framework/Kit": library}), "0240") == "review"


def test_a_url_handler_is_listed_unless_it_reads_the_sender(tool):
    def report(body):
        source = f"{DECLARATIONS}@implementation Client - (void)scene:(id)s openURLContexts:(id)c {{ {body} }} @end"
        return tool.scan(app(None, {"Shop": with_frameworks(source)}), "--checks", "platform")

    [row] = [row for row in report("pick();")["checklist"] if row["test"].endswith("0371")]
    assert (row["status"], row["leads"][0]["function"]) == ("review", "-[Client scene:openURLContexts:]")
    assert status(report("[c sourceApplication];"), "0371") == "pass"


def test_a_password_field_is_a_finding_unless_the_app_is_hybrid(tool):
    page = {"www/login.html": b'<INPUT TYPE="password">'}
    reports = [scan(tool, "READ(x);", "platform", page | extra) for extra in ({}, {"www/cordova.js": b"//"})]
    assert [status(report, "0378") for report in reports] == ["fail", "review"]


def test_capacitor_turns_inspection_on(tool):
    for flag, count in ((True, 1), (False, 0)):
        config = json.dumps({"ios": {"webContentsDebuggingEnabled": flag}}).encode()
        report = scan(tool, "pick();", "platform", {"capacitor.config.json": config})
        assert len(findings(report, "webview-inspectable")) == count


def test_a_plist_rule_needs_no_code(tool):
    example = (
        (ROOT / "Rules/keyboard-full-access/before/Info.plist").read_text().replace("<true/>", "<string>YES</string>")
    )
    report = tool.report(tool.write("Info.plist", example), "--checks", "platform")
    [finding] = findings(report, "keyboard-full-access")
    assert (finding["location"]["line"], status(report, "0390"), status(report, "0333")) == (9, "review", "not-run")


def test_no_output_holds_a_key_or_an_iv(tool):
    tool.write("Shop.ipa", app(None, {"Shop": code([("run", f'AES(1, "{KEY}", "{KEY}"); CC_MD5("{KEY}", 16, p);')])}))
    runs = [("Shop.ipa", "--checks", "all", "-v", "--format", form) for form in ("text", "json", "sarif", "html")]
    for arguments in [*runs, ("calls", "Shop.ipa", "CCCrypt"), ("calls", "Shop.ipa", "CC_MD5")]:
        output = tool.run(*arguments).stdout
        assert "16 bytes" in output and KEY not in output and APP in output


@functools.cache
def swift_code(level):
    return full_swift(
        """
        import FoundationEssentials
        @_silgen_name("$s9CryptoKit12SymmetricKeyV4dataACx_tc10Foundation15ContiguousBytesRzlufC")
        func key<T>(_ data: T)
        @_silgen_name("$s10Foundation5NSLogyySS_s7CVarArg_pdtF") func log(_ format: String)
        public func fromText() { key(Data("a key of twenty bytes".utf8)) }
        public func fromBase64() { key(Data(base64Encoded: "MDEyMzQ1Njc4OWFiY2RlZg==")!) }
        public func fromCaller(_ data: Data) { key(data) }
        public func logs(_ token: String) { log("The user signed in, token: \\(token)") }
        """,
        level,
    )


@pytest.mark.needs("Linux")
@pytest.mark.parametrize("level", ["-Onone", "-O"])
def test_swift_and_cryptokit(tool, level):
    report = tool.scan(app(None, {"Shop": swift_code(level)}), "--checks", "crypto,storage")
    assert sorted((finding["rule"], finding["subject"]) for finding in report["findings"]) == [
        ("hardcoded-key", "code.fromBase64"),
        ("hardcoded-key", "code.fromText"),
        ("secret-logged", "code.logs"),
    ]


def test_the_sample(tool):
    report = tool.report(str(ROOT / "Samples/Vault.ipa"), "--checks", "all")
    assert len(report["checklist"]) == 62
    [finding] = findings(report, "hardcoded-key")
    assert finding["message"] == "-[Notes save:into:] gives CCCrypt a key of 24 bytes that is written in the code."
    assert "SymmetricKey" in finding["example"] and finding["link"].startswith("https://mas.owasp.org/")


def test_a_lead_names_a_swift_type_without_its_mangling(tool):
    source = 'extern char field __asm__("_$s7SwiftUI9TextFieldVMn"); void *body(void) { return &field; }'
    report = tool.scan(app(files={"Shop": with_frameworks(source)}), "--checks", "storage")
    (row,) = [row for row in report["checklist"] if row["test"] == "MASTG-TEST-0313"]
    assert "SwiftUI.TextField in Shop" in row["note"]
