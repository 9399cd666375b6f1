import Audit
import Gate
import Reports
import RuleEngine
import Support
import TransportPolicy

/// An option of the command line. The cases are in the order in which `--help` lists them.
enum Option: String, CaseIterable {
    case format
    case output
    case checks
    case rules
    case failOn = "fail-on"
    case minConfidence = "min-confidence"
    case configOnly = "config-only"
    case requireCode = "require-code"
    case traffic
    case dsym
    case config
    case baseline
    case category
    case jobs
    case verbose
    case via
    case os
    case bundle
    case allow
    case connectTo = "connect-to"
    case caFile = "ca-file"
    case timeout
    case color
    case help
    case version

    /// What follows an option. A placeholder is the word that stands for it in `--help`.
    enum Value: Equatable {
        /// The option is a switch.
        case absent
        case file
        case folder
        case text(placeholder: String)
        case choice(placeholder: String, among: [String])

        var placeholder: String? {
            switch self {
            case .absent: nil
            case .file: "FILE"
            case .folder: "DIR"
            case .text(let placeholder), .choice(let placeholder, _): placeholder
            }
        }
    }

    /// "network (default), signing or all".
    private static var families: String {
        let names = Registry.catalogue.namesOfChecks.map { name in
            name == AuditSettings.defaultFamily ? "\(name) (default)" : name
        }
        return names.listed(limit: names.count, conjunction: "or")
    }

    /// "output".
    var name: String { rawValue }

    /// "--output".
    var flag: String { "--" + name }

    /// The letter of the short form, as in `-o`.
    var letter: Character? {
        switch self {
        case .output: "o"
        case .verbose: "v"
        case .help: "h"
        default: nil
        }
    }

    /// "-o, --output FILE".
    var synopsis: String {
        var words: [String] = []
        if let letter {
            words.append("-\(letter),")
        }
        words.append(flag)
        if let placeholder = value.placeholder {
            words.append(placeholder)
        }
        return words.joined(separator: " ")
    }

    var value: Value {
        switch self {
        case .configOnly, .requireCode, .verbose, .help, .version: .absent
        case .output, .traffic, .dsym, .config, .baseline, .caFile: .file
        case .rules: .folder
        case .checks: .text(placeholder: "LIST")
        case .category: .text(placeholder: "NAME")
        case .jobs: .text(placeholder: "N")
        case .os: .text(placeholder: "VERSION")
        case .bundle: .text(placeholder: "ID")
        case .allow: .text(placeholder: "DOMAIN")
        case .connectTo: .text(placeholder: "HOST:PORT:ADDRESS:PORT")
        case .timeout: .text(placeholder: "SECONDS")
        case .format: .choice(placeholder: "FORMAT", among: ReportFormat.allCases.map(\.rawValue))
        case .failOn: .choice(placeholder: "LEVEL", among: GateLevel.names)
        case .minConfidence: .choice(placeholder: "LEVEL", among: Confidence.allCases.map(\.rawValue))
        case .via: .choice(placeholder: "API", among: LoadingAPI.allCases.map(\.rawValue))
        case .color: .choice(placeholder: "WHEN", among: ColorChoice.allCases.map(\.rawValue))
        }
    }

    /// The commands that take it.
    var commands: [Command] {
        switch self {
        case .format, .output, .color, .help, .version: Command.allCases
        case .failOn, .minConfidence, .config, .category, .verbose: [.scan, .probe]
        case .jobs: [.scan, .calls, .probe]
        case .rules: [.scan, .probe, .rules]
        case .checks, .configOnly, .requireCode, .baseline: [.scan]
        case .traffic: [.scan, .suggest, .probe]
        case .dsym: [.scan, .calls]
        case .via, .os: [.explain]
        case .bundle: [.explain, .suggest]
        case .allow, .connectTo, .caFile, .timeout: [.probe]
        }
    }

    /// What it does. A shell's menu of completions shows this up to the first full stop or colon.
    var summary: String {
        switch self {
        case .format:
            """
            What to write: text (default) or json. \
            For scan and probe also sarif, html, markdown, github, gitlab, xcode, jsonl or csv. \
            For scan also cyclonedx, or answers for a config draft with the open checklist rows.
            """
        case .output:
            """
            Write to FILE in place of standard output. \
            For scan and probe, FORMAT=FILE writes a further report, and may be repeated.
            """
        case .checks:
            "The families of rules to run, separated by commas: \(Self.families)."
        case .rules: "A folder of your own rules, which always run. May be repeated."
        case .failOn: "The lowest severity that fails: high, medium (default), low, info or never."
        case .minConfidence: "The lowest confidence that fails: high, medium (default) or low."
        case .configOnly: "Skip the search of code and resources."
        case .requireCode: "Exit with 3 if an executable is encrypted or missing."
        case .traffic: "A HAR file, Burp XML export or App Privacy Report, as further evidence. May be repeated."
        case .dsym: "A .dSYM, a folder of them or a zip, for source lines. May be repeated."
        case .config: "The config file. Default: .ipa-audit.json in the working directory."
        case .baseline: "An earlier JSON report or build. Only what is new or wider fails."
        case .category: "The SARIF category, which tells several uploads apart."
        case .jobs: "How many threads or connections to use. Default: the number of cores."
        case .verbose: "Show every finding and endpoint in full, and the checklist in text."
        case .via: "What loads the URL: urlsession (default), webview or media."
        case .os: "The OS version. Default: every supported one in text, the newest in JSON."
        case .bundle: "The bundle's identifier or path. Default: the main app."
        case .allow: "A name with its subdomains, an address or a range that may be contacted. May be repeated."
        case .connectTo: "Reach a host at another address, as in curl. May be repeated."
        case .caFile: "PEM certificates to trust in place of the system's."
        case .timeout: "The time limit for one connection, in seconds. Default: 5."
        case .color: "When to use colour: auto (default), always or never. NO_COLOR is honoured."
        case .help: "Show this help."
        case .version: "Show the version."
        }
    }
}
