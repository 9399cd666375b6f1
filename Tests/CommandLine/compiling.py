"""Compiles and links small iOS libraries, in the ways that real ones are built."""

import re
import subprocess
import tempfile
from pathlib import Path

from apps import ROOT

STUBS = ROOT / "Samples/Stubs"
# The compiler's flags and the linker's. Between them they cover both kinds of fixups, of stubs and of method lists.
BUILDS = {
    "debug": ("-O0", "-no_fixup_chains"),
    "release": ("-O2", "-fixup_chains"),
    "smallest": ("-Oz", "-fixup_chains -x -objc_relative_method_lists"),
}
DECLARATIONS = """
@interface NSObject (Others)
- (void)useCredential:(id)credential forAuthenticationChallenge:(id)challenge;
- (void)cancelAuthenticationChallenge:(id)challenge;
- (void)setAllowInvalidCertificates:(_Bool)flag;
- (void)setValidatesDomainName:(_Bool)flag;
- (void)setValidatesSecureCertificate:(_Bool)flag;
- (void)setObject:(id)value forKey:(id)key;
- (void)ask:(id)challenge answer:(id)block;
- (id)SR_SSLPinnedCertificates;
- (void)validate:(id *)credential;
- (void)each:(void (^)(void))block;
@end
@interface NSNumber : NSObject + (id)numberWithBool:(_Bool)flag; @end
@interface NSDictionary : NSObject
+ (id)dictionaryWithObjects:(const id *)values forKeys:(const id *)keys count:(unsigned long)count;
+ (id)dictionaryWithObjectsAndKeys:(id)first, ...;
@end
@interface NSAttributedString : NSObject - (id)initWithString:(NSString *)text; @end
extern id const kCFStreamSSLValidatesCertificateChain, kCFStreamSSLLevel, kCFBooleanFalse, kCFBooleanTrue;
extern NSString *const NSURLAuthenticationMethodClientCertificate;
void *SecTrustCopyExceptions(void *);
int SecTrustEvaluate(void *, unsigned *), SecTrustSetAnchorCertificates(void *, void *);
void sec_protocol_options_set_min_tls_protocol_version(void *, int);
void sec_protocol_options_set_max_tls_protocol_version(void *, int);
int SSLSetProtocolVersionMin(void *, int), SSL_CTX_new(void);
void dispatch_async(void *, void (^)(void)), abort(void), check(_Bool *), work(int);
int getaddrinfo(const char *, const char *, void *, void **), socket(int, int, int), connect(int, void *, unsigned);
void *gethostbyname(const char *), *memcpy(void *, const void *, unsigned long), *SecTrustCopy(void *);
void *nw_parameters_create_secure_udp(void *, void *);
struct address { char length, family; unsigned short port; unsigned host; char rest[8]; };
#define TRUST challenge.protectionSpace.serverTrust
#define METHOD challenge.protectionSpace.authenticationMethod
#define ACCEPT answer(0, [NSURLCredential credentialForTrust:TRUST])
#define DECLINE answer(2, nil)
#define ARGUMENTS (NSURLAuthenticationChallenge *)challenge completionHandler:(void (^)(long, id))answer
#define HANDLER - (void)URLSession:(id)session didReceiveChallenge:ARGUMENTS
@interface Client : NSObject { _Bool lax; int mode; id delegate; } @end
"""


def linked(name, source, compiler, linker_flags):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(source)
        subprocess.run([*compiler, "-c", name, "-o", "code.o"], cwd=folder, check=True)
        linker = "ld64.lld-19 -arch arm64 -platform_version ios 18 18 -dylib -undefined dynamic_lookup -o code code.o"
        subprocess.run([*linker.split(), STUBS / "System.tbd", *linker_flags.split()], cwd=folder, check=True)
        return Path(folder, "code").read_bytes()


def objective_c(source, build="release", linker_flags=""):
    level, flags = BUILDS[build]
    language = "-fobjc-arc -fobjc-exceptions -fobjc-runtime=ios-18"
    compiler = f"clang --target=arm64-apple-ios18 {level} -w {language} -include".split()
    return linked("code.m", DECLARATIONS + source, [*compiler, STUBS / "System.h"], f"{flags} {linker_flags}")


def with_frameworks(source, build="release"):
    """For code that calls CommonCrypto, Security, UIKit or WebKit."""
    level, flags = BUILDS[build]
    compiler = f"clang --target=arm64-apple-ios18 {level} -w -fobjc-arc -fobjc-runtime=ios-18 -include".split()
    return linked("code.m", source, [*compiler, STUBS / "Frameworks.h"], flags)


def client(methods, build="release"):
    return objective_c(f"@implementation Client\n{methods}\n@end\n", build)


def assembly(source):
    return linked("code.s", source, ["clang", "--target=arm64-apple-ios18"], "-fixup_chains")


def swift(source, level="-O"):
    """Without an SDK only Embedded Swift compiles, so a source declares what it calls by the mangled name."""
    compiler = f"swiftc -target arm64-apple-ios18 -enable-experimental-feature Embedded -wmo -parse-as-library {level}"
    return linked("code.swift", source, compiler.split(), "-fixup_chains")


C_DECLARATIONS = """
int SSLSetProtocolVersionMin(void *, int), SecItemAdd(const void *, void *);
int CCCrypt(int, int, int, const void *key, long size, const void *iv);
void sec_protocol_options_set_verify_block(void *, void (^)(void *, void *, void (^)(_Bool)), void *);
void *sec_trust_copy_ref(void *), work(int), track(const char *);
_Bool SecTrustEvaluateWithError(void *, void *);
int choice(void);
"""
# What differs between the host's LLVM IR and an iOS build's.
RETARGETING = [
    (r"^target .*\n", ""),
    (r'"(target-cpu|target-features|tune-cpu|probe-stack)"="[^"]*"', ""),
    (r'section "swift5_type_metadata"', 'section "__TEXT,__swift5_types"'),
    (r'section "\.?(swift\w{0,9})[^"]*"', r'section "__TEXT,__\1"'),
    (r'section "\.[^"]*"', 'section "__TEXT,__const"'),
    (r"\b(protected|internal) (?=\w)", lambda match: "" if match[1] == "protected" else match[0]),
    (r",? comdat(\([^)]*\))?(?! any)|^\$.* = comdat any\n", ""),
    (r"20FoundationEssentials", "10Foundation"),
]


def full_swift(source, level="-O", module="code"):
    """Swift with its runtime, `async` and `Data`: compiled for this machine to LLVM IR, and from there for iOS."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "code.h").write_text(C_DECLARATIONS)
        Path(folder, "code.swift").write_text(source)
        compiler = (
            f"swiftc -emit-irgen -wmo -parse-as-library -swift-version 5 -suppress-warnings {level} -Xcc -fblocks"
        )
        command = [
            *compiler.split(),
            "-import-objc-header",
            "code.h",
            "-module-name",
            module,
            "code.swift",
            "-o",
            "code.ll",
        ]
        subprocess.run(command, cwd=folder, check=True)
        text = Path(folder, "code.ll").read_text()
    for pattern, replacement in RETARGETING:
        text = re.sub(pattern, replacement, text, flags=re.M)
    optimisation = {"-Onone": "-O0", "-O": "-O2", "-Osize": "-Oz"}[level]
    return linked("code.ll", text, ["clang", "--target=arm64-apple-ios18", "-w", optimisation], "-fixup_chains")


def with_dsym(source, path, built_in, flags):
    """A stripped library and its DWARF file. The source was at `path`, in a checkout at `built_in`."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, path).write_text(source)
        Path(folder, "Declarations.h").write_text(DECLARATIONS)
        commands = [
            f"clang --target=arm64-apple-ios18 -w -fobjc-arc {flags} -fdebug-compilation-dir={built_in}"
            f" -include {STUBS}/System.h -include Declarations.h -c {path} -o code.o",
            "ld64.lld-19 -arch arm64 -platform_version ios 18 18 -dylib -undefined dynamic_lookup -o code code.o"
            f" {STUBS}/System.tbd",
            "dsymutil-19 --flat code -o code.dwarf",
            "llvm-strip-19 -x -S code",
        ]
        for command in commands:
            subprocess.run(command.split(), cwd=folder, check=True)
        return Path(folder, "code").read_bytes(), Path(folder, "code.dwarf").read_bytes()
