import CheckedBytes

/// The purpose of a text file, judged by its content. In most categories, even a URL that looks like a value is not an
/// endpoint.
enum FileCategory {
    /// Code, data or settings, which the app may well act on.
    case working
    /// Prose, such as a licence, a changelog or a manual.
    case writing
    /// An HTML or XML page that holds a licence.
    case licencePage
    /// A package's manifest, or a lock file.
    case manifest
    /// Build input, such as a source map or a C header. Whatever the app uses from it is also in another file.
    case source
    /// A test or a build script that came along with a web library.
    case tooling
    /// An SVG picture.
    case drawing

    /// `text` is the file's first window.
    init(of text: Bytes, syntax: Syntax, path: Bytes) {
        let isNamedAsWriting = FileName(path: path).suggestsWriting
        let isJSON = text.byte(at: text.firstIndex { byte in !byte.isSpace } ?? 0).isAny(of: "{[)")
        switch syntax {
        // Markdown may open with a tag.
        case .markup where isNamedAsWriting && text.containsAny(of: ["\n# ", "\n## "]):
            self = .writing
        case .markup:
            self = Self.category(ofMarkup: text)
        case .text where isJSON && !Self.startsWithLink(text), .script where isJSON:
            self = Self.category(ofJSON: text)
        case .text:
            self = Self.category(ofPlainText: text.slice(to: Self.leadSize), isNamedAsWriting: isNamedAsWriting)
        case .script:
            self = Self.category(ofScript: text, named: FileKind(path: path))
        case .settings:
            let isPubspec = text.contains("name: ") && text.contains("\ndependencies:")
            self = isPubspec ? .manifest : .working
        case .string, .cStrings, .binary, .style, .document:
            self = .working
        }
    }
}

extension FileCategory {
    /// How much of a text is read line by line.
    private static let leadSize = 8192
    /// A larger script is a bundle of many scripts, some of which the app does run.
    private static let maxToolSize = 1 << 18

    /// Keys that, beside a name, only the manifests of npm, Bower, Composer and CocoaPods have.
    private static let manifestKeys: [StaticString] = [
        #"ependencies""#, #""repository""#, #""lockfileVersion""#, #""homepage""#, #""autoload""#, #""_resolved""#,
        #""license""#, #""licenses""#, #""licenseText""#, #""keywords""#,
    ]
    private static let sourceDirectives: [StaticString] = [
        "#import ", "#include ", "#ifndef ", "#define ", "#pragma ", "@interface ", "@protocol ",
        "@mixin ", "@include ", "@import ", "\n$", "\n@",
    ]
    private static let toolCalls: [StaticString] = [
        "grunt.initConfig(", "gulp.task(", "QUnit.test(", "QUnit.module(", "exports.config = {", " config.set({",
    ]
    private static let suiteOpenings: [StaticString] = ["describe('", #"describe(""#]
    private static let testOpenings: [StaticString] = [" it('", #" it(""#, "\tit('", "\tit(\""]

    /// A text in Markdown may open with a bracket too, as in `[Home](…)` and `[![Badge]`.
    private static func startsWithLink(_ text: Bytes) -> Bool {
        text.byte(at: 0) == "[" && (text.byte(at: 1).isLetter || text.byte(at: 1) == "!")
    }

    private static func category(ofMarkup text: Bytes) -> FileCategory {
        let lead = text.slice(to: leadSize)
        if rootElement(of: lead).starts(with: "<svg") {
            return .drawing
        }
        // The manifests of NuGet and Maven.
        if lead.containsAny(of: ["nuspec.xsd", "</modelVersion>"]) {
            return .source
        }
        return LicenceWords.areQuoted(in: text) ? .licencePage : .working
    }

    /// The text from the first tag that is neither a declaration nor a comment.
    private static func rootElement(of lead: Bytes) -> Bytes {
        var offset = 0
        while let tag = lead.firstIndex(of: "<", from: offset) {
            if lead.byte(at: tag + 1).isLetter { return lead.slice(from: tag) }
            offset = lead.matches("<!--", at: tag) ? lead.firstIndex(of: "-->", from: tag) ?? lead.count : tag + 1
        }
        return .empty
    }

    private static func category(ofJSON text: Bytes) -> FileCategory {
        let hasMappings = text.containsAny(of: [#""mappings":""#, #""mappings": ""#, #""sourcesContent""#])
        if hasMappings, text.contains(#""sources""#) {
            return .source
        }
        let namesRelease = text.containsAny(of: [#""version""#, #"ependencies""#, #""license"#, #""require""#])
        let isManifest = namesRelease && text.contains(#""name""#) && text.containsAny(of: manifestKeys)
        return isManifest ? .manifest : .working
    }

    private static func category(ofScript text: Bytes, named kind: FileKind) -> FileCategory {
        if kind == .source, text.starts(with: "$") || text.containsAny(of: sourceDirectives) {
            return .source
        }
        guard text.count <= maxToolSize else { return .working }
        let isTest = text.containsAny(of: suiteOpenings) && text.containsAny(of: testOpenings)
        return isTest || text.containsAny(of: toolCalls) ? .tooling : .working
    }

    private static func category(ofPlainText lead: Bytes, isNamedAsWriting: Bool) -> FileCategory {
        if lead.containsAny(of: ["Pod::Spec.new", "# yarn lockfile"]) {
            return .source
        }
        return PlainText(lead, isNamedAsWriting: isNamedAsWriting).isWriting ? .writing : .working
    }
}
