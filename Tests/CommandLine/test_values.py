"""The values that the tracer finds for a call's arguments, as `ipa-audit calls` lists them."""

import json

import pytest
from apps import ROOT, app
from compiling import BUILDS, objective_c

pytestmark = pytest.mark.needs("lld")

DECLARATIONS = """
@interface NSString (Bytes)
- (id)dataUsingEncoding:(long)encoding; - (const char *)UTF8String;
- (_Bool)getCString:(char *)buffer maxLength:(long)size encoding:(long)encoding;
@end
@interface NSData : NSObject - (const void *)bytes; - (id)initWithBase64EncodedString:(id)text options:(long)o; @end
@interface NSObject (Values)
- (void)take:(id)value; - (void)logIn:(id)user password:(id)password; - (int)intValue; + (id)standardUserDefaults;
@end
int CCCrypt(int, int, int, const void *key, long size, const void *iv), choice(void);
void dispatch_once(long *, void (^)(void));
#define APART __attribute__((noinline))
#define SINK(value) SSLSetProtocolVersionMin(0, value); work(0)
#define RESOLVE(name) gethostbyname(name); work(0)
"""
CLIENT = "@implementation Client {} @end "

# A source, the values that reach SSLSetProtocolVersionMin, and whether those are all.
NUMBERS = {
    "a join": ("void run(void) { SINK(choice() ? 4 : 7); }", [4, 7], True),
    "an increment on a condition": ("void run(void) { SINK(choice() ? 8 : 7); }", [7, 8], True),
    "a join with an unknown": ("void run(void) { SINK(choice() ? 4 : choice()); }", [4], False),
    "each caller apart": (
        "static APART void set(int v) { SINK(v); } void a(void) { set(4); work(1); } void b(void) { set(8); work(2); }",
        [4, 8],
        True,
    ),
    "an exported function": ("APART void set(int v) { SINK(v); } void a(void) { set(4); work(1); }", [4], False),
    "an argument on the stack": (
        "APART void set(long a, long b, long c, long d, long e, long f, long g, long h, char i, int v) { SINK(v); }"
        "void run(void) { set(0, 0, 0, 0, 0, 0, 0, 0, 1, 7); work(1); }",
        [7],
        False,
    ),
    "super": (
        "@interface Sub : Client @end "
        + CLIENT.format("- (void)least:(int)v { SINK(v); }")
        + "@implementation Sub - (void)run { [super least:4]; work(1); } @end",
        [4],
        False,
    ),
    "a singleton's getter": (
        CLIENT.format(
            "+ (Client *)shared { static Client *one; static long once; dispatch_once(&once, ^{ one = [Client new]; });"
            "return one; } - (int)least { return 4; }"
        )
        + "void run(void) { SINK([[Client shared] least]); }",
        [4],
        True,
    ),
    "a field that is set once": (
        CLIENT.format("- (id)init { mode = 7; return self; } - (void)run { SINK(mode); }"),
        [7],
        True,
    ),
    "a field that is set twice": (
        CLIENT.format("- (id)init { mode = 7; return self; } - (void)up { mode = 8; } - (void)run { SINK(mode); }"),
        [],
        False,
    ),
    "a field that nothing writes": (CLIENT.format("- (void)run { SINK(mode); }"), [], False),
    "a global that nothing changes": ("static volatile int least = 4; void run(void) { SINK(least); }", [4], True),
    "a global that changes": (
        "static int least = 4; void up(void) { least = choice(); } void run(void) { SINK(least); }",
        [],
        False,
    ),
    "a boxed number": ("void run(void) { SINK([[NSNumber numberWithBool:1] intValue]); }", [1], True),
}
# A function's body, and the bytes that reach gethostbyname.
BYTES = {
    'RESOLVE("sixteen bytes iv");': ["sixteen bytes iv"],
    'RESOLVE([@"from a string" UTF8String]);': ["from a string"],
    'RESOLVE([[@"through data" dataUsingEncoding:4] bytes]);': ["through data"],
    'RESOLVE([[[NSData alloc] initWithBase64EncodedString:@"ZGVjb2RlZA==" options:0] bytes]);': ["decoded"],
}


def calls(tool, source, *names, build="release"):
    content = app(files={"Shop": objective_c(DECLARATIONS + source, build)})
    done = tool.run("calls", tool.write("Shop.ipa", content), *names, "--format", "json")
    assert done.returncode == 0
    return json.loads(done.stdout)["calls"]


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("name", NUMBERS)
def test_the_numbers_that_reach_a_call(tool, name, build):
    source, values, is_complete = NUMBERS[name]
    versions = [call["arguments"][1] for call in calls(tool, source, "SSLSetProtocolVersionMin", build=build)]
    assert sorted({value for each in versions for value in each["values"]}) == values
    assert all(each["complete"] for each in versions) == is_complete


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("body", BYTES)
def test_the_bytes_that_reach_a_call(tool, body, build):
    (call,) = calls(tool, f"void run(void) {{ {body} }}", "gethostbyname", build=build)
    assert call["arguments"][0]["values"] == BYTES[body]


KEYS = {
    "static const char key[8] = {1, 2, 3, 4, 5, 6, 7, 8};": ["8 bytes"],
    "char key[8] = {1, 2, 3, 4, 5, 6, 7, 8};": ["8 bytes"],
    'char key[8]; memcpy(key, "12345678", 8);': ["8 bytes"],
    'char key[9]; [@"12345678" getCString:key maxLength:9 encoding:4];': ["8 bytes"],
    "char key[8] = {1, 2, 3, 4, 5, 6, 7, 8}; key[3] = choice();": [],
    "char key[8] = {1, 2, 3, 4, 5, 6, 7, 8}; check((_Bool *)key);": [],
}


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("setup", KEYS)
def test_a_key_in_a_buffer_is_shown_by_its_length(tool, setup, build):
    (call,) = calls(tool, f"void run(void) {{ {setup} CCCrypt(0, 1, 0, key, 8, 0); work(0); }}", "CCCrypt", build=build)
    assert call["arguments"][3]["values"] == KEYS[setup]
    assert "12345678" not in tool.run("calls", "Shop.ipa", "CCCrypt").stdout


@pytest.mark.parametrize("build", BUILDS)
def test_a_dictionary_and_the_origin_of_an_object(tool, build):
    source = (
        'void run(id s) { [s take:@{@"a": @"b", kCFStreamSSLLevel: s}]; [s take:[NSObject standardUserDefaults]]; }'
    )
    first, second = (call["arguments"][0] for call in calls(tool, source, "take:", build=build))
    assert (first["values"], first["complete"]) == ([{"a": ["b"], "kCFStreamSSLLevel": []}], False)
    assert (second["values"], second["resultOf"]) == ([], ["standardUserDefaults"])


def test_the_text_names_constants_and_the_caller_that_supplies_them(tool):
    calls(tool, NUMBERS["each caller apart"][0], "SSLSetProtocolVersionMin")
    text = " ".join(tool.run("calls", "Shop.ipa", "SSLSetProtocolVersionMin").stdout.split())
    assert "in set SSLSetProtocolVersionMin(context: nil, version: kTLSProtocol1 or kTLSProtocol12)" in text
    assert "in a: context: nil, version: kTLSProtocol1 " in text


def test_no_secret_is_listed(tool):
    secrets = [
        "hunter2",
        "Zm9vYmFy",
        "s3cr3t",
        "9f86d081884c7d659a2feaa0c55ad015",
        "abc123",
        "tr0ub4dor",
        "opensesame",
        "8bytekey",
    ]
    source = """void run(id s) {{
        [s logIn:@"ann" password:@"{}"]; [s take:@"Basic {}"]; [s take:@"https://a.com/?token={}"]; [s take:@"{}"];
        [s take:@{{@"apiKey": @"{}"}}]; [s setObject:@"{}" forKey:@"password"]; [s take:@"PRAGMA key = '{}'"];
        CCCrypt(0, 0, 0, "{}", 8, 0); }}""".format(*secrets)
    names = ("logIn:password:", "take:", "setObject:forKey:", "CCCrypt*")
    listed = json.dumps(calls(tool, source, *names))
    shown = listed + tool.run("calls", "Shop.ipa", *names).stdout
    assert [secret for secret in secrets if secret in shown] == []
    assert '"ann"' in listed


def test_the_listing_says_which_code_it_could_not_read(tool):
    code = objective_c(DECLARATIONS + "void run(void) { SINK(4); }", linker_flags="-no_function_starts")
    done = tool.run("calls", tool.write("Shop.ipa", app(files={"Shop": code})), "SSLSetProtocolVersionMin")
    text = " ".join(done.stdout.split())
    assert done.returncode == 0
    assert "Shop names _SSLSetProtocolVersionMin" in text
    assert "Calls were not followed in Shop" in text


def test_an_input_without_code_is_no_empty_listing(tool):
    done = tool.run("calls", ROOT / "Rules/ats-disabled/before/Info.plist", "CCCrypt")
    assert (done.returncode, "has no code" in done.stderr) == (3, True)
