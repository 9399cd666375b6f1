// swift-tools-version: 6.2
import PackageDescription

/// `make fuzz` sets this. Only libFuzzer can give the harnesses a `main`, so otherwise they are just type-checked.
let isFuzzing = Context.environment["IPA_AUDIT_FUZZ"] != nil

/// Each file must import every module whose members it uses.
let explicitImports = SwiftSetting.enableUpcomingFeature("MemberImportVisibility")

/// A C library of the system, with the packages that provide it on Debian and in Homebrew.
func library(_ name: String, pkgConfig: String, apt: String, brew: String) -> Target {
    .systemLibrary(
        name: name, path: "Sources/Base/CLibraries/\(name)", pkgConfig: pkgConfig,
        providers: [.apt([apt]), .brew([brew])])
}

/// A module that may hold unsafe code, because it wraps memory or a C library. It is named after its folder.
func wrapper(
    _ folder: String, imports: [Target.Dependency], resources: [Resource]? = nil, plugins: [Target.PluginUsage]? = nil
) -> Target {
    .target(
        name: String(folder.split(separator: "/").last ?? ""), dependencies: imports, path: "Sources/\(folder)",
        resources: resources, swiftSettings: [explicitImports], plugins: plugins)
}

/// A module in which the compiler allows nothing unsafe.
func module(
    _ folder: String, imports: [Target.Dependency], resources: [Resource]? = nil, plugins: [Target.PluginUsage]? = nil
) -> Target {
    let target = wrapper(folder, imports: imports, resources: resources, plugins: plugins)
    target.swiftSettings?.append(.strictMemorySafety())
    return target
}

let libraries = [
    library("CArchive", pkgConfig: "libarchive", apt: "libarchive-dev", brew: "libarchive"),
    library("CDeflate", pkgConfig: "libdeflate", apt: "libdeflate-dev", brew: "libdeflate"),
    library("COpenSSL", pkgConfig: "libssl", apt: "libssl-dev", brew: "openssl@3"),
    library("CPSL", pkgConfig: "libpsl", apt: "libpsl-dev", brew: "libpsl"),
    library("CXML", pkgConfig: "libxml-2.0", apt: "libxml2-dev", brew: "libxml2"),
    library("CYAML", pkgConfig: "yaml-0.1", apt: "libyaml-dev", brew: "libyaml"),
    // macOS has zlib in its SDK.
    .systemLibrary(name: "CZlib", path: "Sources/Base/CLibraries/CZlib", providers: [.apt(["zlib1g-dev"])]),
    .systemLibrary(name: "CSystem", path: "Sources/Base/CLibraries/CSystem"),
]

let base = [
    .target(name: "CTermination", path: "Sources/Base/CTermination"),
    wrapper("Base/Libc", imports: []),
    wrapper("Base/Threads", imports: ["Libc"]),
    wrapper("Base/CheckedBytes", imports: ["CSystem", "CTermination", "Libc"]),
    module("Base/Support", imports: ["CheckedBytes", "Threads"]),
    module("Base/Redaction", imports: ["CheckedBytes", "Support"], resources: [.embedInCode("vendor-tokens.txt")]),
    wrapper("Base/Files", imports: ["CTermination", "CheckedBytes", "Libc", "Support"]),
    wrapper("Base/Cryptography", imports: ["COpenSSL", "CTermination", "CheckedBytes", "Libc", "Support"]),
    wrapper("Base/Hosts", imports: ["CPSL", "CheckedBytes", "Libc", "Redaction", "Support"]),
    wrapper(
        "Base/Networking",
        imports: ["COpenSSL", "CSystem", "CheckedBytes", "Cryptography", "Files", "Hosts", "Libc", "Support"]),
]

let formats = [
    module("Formats/LZFSE", imports: ["CheckedBytes", "Support"]),
    wrapper("Formats/Inflation", imports: ["CArchive", "CDeflate", "CZlib", "CheckedBytes", "Support"]),
    module(
        "Formats/Unpacker",
        imports: ["CheckedBytes", "Cryptography", "Files", "Inflation", "LZFSE", "Support"]),

    wrapper("Formats/XMLEvents", imports: ["CTermination", "CXML", "Libc"]),
    module("Formats/Plist", imports: ["CheckedBytes", "Redaction", "Support", "XMLEvents"]),

    wrapper("Formats/YAML", imports: ["CYAML"]),
    module("Formats/RulePages", imports: ["YAML"]),

    module("Formats/MachOFormat", imports: ["CheckedBytes", "Support"]),
    module("Formats/ARM64", imports: []),
    module("Formats/LoadedCode", imports: ["CheckedBytes", "MachOFormat", "Redaction", "Support"]),
    module(
        "Formats/CallTracing",
        imports: ["ARM64", "CheckedBytes", "Cryptography", "LoadedCode", "MachOFormat", "Support", "YAML"],
        plugins: ["EmbedData"]),

    module("Formats/DWARF", imports: ["CheckedBytes", "MachOFormat", "Support"]),
    module("Formats/CodeSigning", imports: ["CheckedBytes", "Cryptography", "Plist", "Support"]),
    module("Formats/StringTables", imports: ["CheckedBytes", "Support"]),
    module("Formats/Captures", imports: ["CheckedBytes", "Files", "Redaction", "Support"]),
]

let model = [
    module("Model/Bundles", imports: ["CheckedBytes", "Plist", "Redaction", "Support"]),
    module(
        "Model/RuleEngine",
        imports: ["Bundles", "Captures", "CheckedBytes", "Hosts", "MachOFormat", "Redaction", "Support"]),
]

let features = [
    module(
        "Features/Strings",
        imports: [
            "Bundles", "CallSites", "Captures", "CheckedBytes", "Hosts", "MachOFormat", "Plist", "Redaction",
            "RuleEngine", "StringTables", "Support", "Symbols",
        ], resources: [.embedInCode("identifier-urls.txt")]),
    module(
        "Features/Symbols", imports: ["Bundles", "CheckedBytes", "MachOFormat", "Support", "YAML"],
        plugins: ["EmbedData"]),
    module(
        "Features/CallSites",
        imports: [
            "Bundles", "CallTracing", "CheckedBytes", "LoadedCode", "MachOFormat", "Redaction", "Support", "Symbols",
            "YAML",
        ], plugins: ["EmbedData"]),
    module(
        "Features/Components", imports: ["Bundles", "CheckedBytes", "LoadedCode", "MachOFormat", "Support", "YAML"],
        plugins: ["EmbedData"]),
    module(
        "Features/Extraction",
        imports: [
            "Bundles", "CallSites", "CheckedBytes", "Components", "Hosts", "LoadedCode", "MachOFormat", "RuleEngine",
            "Strings", "Support", "Symbols",
        ]),
]

let anyRule = [
    module(
        "Analyses/Matching",
        imports: [
            "Bundles", "CallSites", "CheckedBytes", "Components", "Extraction", "Files", "LoadedCode", "Plist",
            "Redaction", "RuleEngine", "RulePages", "Support", "Symbols", "YAML",
        ], plugins: ["EmbedRules"]),
    module("Analyses/CallListing", imports: ["Bundles", "CallSites", "Extraction", "Support", "Symbols"]),
]

let network = [
    module(
        "Analyses/Network/TransportPolicy",
        imports: ["Bundles", "CheckedBytes", "Cryptography", "Hosts", "Plist", "Redaction", "RuleEngine", "Support"],
        plugins: ["EmbedRules"]),
    module(
        "Analyses/Network/Endpoints",
        imports: [
            "Bundles", "Captures", "CheckedBytes", "Extraction", "Hosts", "Plist", "Redaction", "RuleEngine", "Strings",
            "Support", "Symbols", "TransportPolicy",
        ], plugins: ["EmbedRules"]),
    module(
        "Analyses/Network/Calls",
        imports: [
            "Bundles", "CallSites", "CallTracing", "CheckedBytes", "Endpoints", "Extraction", "Hosts", "LoadedCode",
            "Matching", "RuleEngine", "Support", "Symbols", "TransportPolicy", "YAML",
        ], plugins: ["EmbedRules", "EmbedData"]),
    module(
        "Analyses/Network/Pinning",
        imports: [
            "Bundles", "CheckedBytes", "Cryptography", "Endpoints", "Hosts", "Redaction", "RuleEngine", "Strings",
            "Support", "Symbols", "TransportPolicy",
        ]),
    module(
        "Analyses/Network/Suggestion",
        imports: [
            "Bundles", "Endpoints", "Hosts", "Plist", "Redaction", "RuleEngine", "Strings", "Support", "Symbols",
            "TransportPolicy",
        ]),
    module(
        "Analyses/Network/Servers",
        imports: [
            "Bundles", "Cryptography", "Endpoints", "Hosts", "Plist", "RuleEngine", "Strings", "Support", "Symbols",
            "TransportPolicy",
        ],
        plugins: ["EmbedRules"]),
    module(
        "Analyses/Network/Probe",
        imports: [
            "CheckedBytes", "Cryptography", "Files", "Hosts", "Networking", "Servers", "Support", "TransportPolicy",
        ]),
]

let wholePackage = [
    module(
        "Analyses/Package/Signing",
        imports: [
            "Bundles", "CheckedBytes", "CodeSigning", "Cryptography", "MachOFormat", "Plist", "Redaction", "RuleEngine",
            "Support",
        ],
        plugins: ["EmbedRules"]),
    module(
        "Analyses/Package/Hardening",
        imports: [
            "Bundles", "CheckedBytes", "Hosts", "MachOFormat", "Plist", "RuleEngine", "Signing", "Support", "Symbols",
            "XMLEvents",
        ], plugins: ["EmbedRules"]),
    module(
        "Analyses/Package/Inventory",
        imports: [
            "Bundles", "CheckedBytes", "Components", "Extraction", "Hosts", "Plist", "Redaction", "RuleEngine",
            "Signing", "Strings", "Support",
        ]),
    module(
        "Analyses/Package/Secrets",
        imports: [
            "Bundles", "CheckedBytes", "Cryptography", "MachOFormat", "Redaction", "RuleEngine", "StringTables",
            "Support",
        ],
        resources: [.embedInCode("published-keys.txt")], plugins: ["EmbedRules"]),
]

let audit = [
    module(
        "Audit",
        imports: [
            "Bundles", "Calls", "CheckedBytes", "DWARF", "Endpoints", "Extraction", "Files", "Hardening", "Inventory",
            "LoadedCode", "MachOFormat", "Matching", "Pinning", "Plist", "Redaction", "RuleEngine", "Secrets",
            "Servers", "Signing", "Suggestion", "Support", "Symbols", "TransportPolicy", "Unpacker",
        ], plugins: ["EmbedRules"])
]

let output = [
    module(
        "Output/Gate",
        imports: [
            "Bundles", "CheckedBytes", "Cryptography", "Files", "Hosts", "Plist", "Redaction", "RuleEngine", "Support",
            "YAML",
        ], plugins: ["EmbedData"]),
    module(
        "Output/Reports",
        imports: ["Bundles", "CheckedBytes", "Cryptography", "Gate", "Plist", "Redaction", "RuleEngine", "Support"],
        resources: [.embedInCode("report.css")]),

    module(
        "Output/Commands",
        imports: [
            "Audit", "Bundles", "CallListing", "Captures", "CheckedBytes", "Files", "Gate", "Hosts", "Matching",
            "Probe", "Redaction", "Reports", "RuleEngine", "Servers", "Suggestion", "Support", "TransportPolicy",
            "Unpacker",
        ]),
]

let program: [Target] = [
    .executableTarget(
        name: "ipa-audit", dependencies: ["Commands", "Files"], swiftSettings: [explicitImports]),
    .plugin(name: "EmbedRules", capability: .buildTool(), dependencies: ["RuleGenerator"]),
    .plugin(name: "EmbedData", capability: .buildTool(), dependencies: ["RuleGenerator"]),
    .executableTarget(
        name: "RuleGenerator", dependencies: ["Libc", "RulePages", "YAML"], path: "Plugins/RuleGenerator"),
]

let tested: [Target.Dependency] = [
    "Audit", "Bundles", "CDeflate", "CallTracing", "Captures", "CheckedBytes", "Cryptography", "Endpoints", "Files",
    "Gate", "Hosts", "Inventory", "LZFSE", "Libc", "LoadedCode", "MachOFormat", "Plist", "Probe", "Redaction",
    "Reports", "RuleEngine", "RuleGenerator", "RulePages", "Servers", "Signing", "Strings", "Suggestion", "Support",
    "Symbols", "TransportPolicy", "Unpacker", "YAML",
]
let fuzzed: [Target.Dependency] = [
    "Audit", "Bundles", "Captures", "CheckedBytes", "CodeSigning", "DWARF", "Endpoints", "Gate", "Hardening", "LZFSE",
    "MachOFormat", "Plist", "Redaction", "Reports", "RuleEngine", "Secrets", "Strings", "Support", "Symbols",
    "TransportPolicy", "Unpacker",
]

let checks: [Target] = [
    .testTarget(name: "UnitTests", dependencies: tested, path: "Tests/Unit", swiftSettings: [explicitImports]),
    isFuzzing
        ? .executableTarget(
            name: "fuzzer", dependencies: fuzzed, path: "Fuzz", exclude: ["seed.py"],
            swiftSettings: [explicitImports])
        : .target(
            name: "fuzzer", dependencies: fuzzed, path: "Fuzz", exclude: ["seed.py"], swiftSettings: [explicitImports]),
]

let package = Package(
    name: "ipa-audit",
    platforms: [.macOS(.v15)],
    products: [.executable(name: "ipa-audit", targets: ["ipa-audit"])],
    targets: [
        libraries, base, formats, model, features, anyRule, network, wholePackage, audit, output, program, checks,
    ].flatMap(
        \.self)
)
