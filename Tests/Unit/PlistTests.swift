import CheckedBytes
import Plist
import Support
import Testing

private func parse(_ content: some Collection<UInt8>) throws -> PlistValue {
    try PlistDocument(Bytes(content)).root
}

/// The message with which the content is refused.
private func refusal(of content: some Collection<UInt8>) throws -> String {
    try #require(failure { try parse(content) })
}

/// An XML plist whose root dictionary has this body.
private func wrapped(_ body: String) -> String {
    "<plist version=\"1.0\"><dict>\(body)</dict></plist>"
}

/// Each text must be read to the values that `plutil` finds in it, or be refused as `plutil` refuses it.
struct PlistAgreementTests {
    static let textsInLeaves = [
        "<key>a</key><string>x &amp; &lt;y&gt; &#65;&#x42; &quot;&apos; > ]]></string>",
        "<key>a</key><string>1\r\n2\r3\t\u{8}\u{7F}\u{1D}</string>",
        "<key>a</key><string>&#9;&#1;</string>",
        "<key>a</key><string>商店😀</string>",
        "<key><![CDATA[a<&]]>b</key><true></true>",
        "<key>a</key><string>a & b</string>",
        "<key>a</key><string>&nbsp;</string>",
        "<key>a<!-- x --></key><true/>",
    ]
    static let typedLeaves = [
        "<key>a</key><integer> -12</integer><key>b</key><integer>0x1F</integer><key>c</key><real>1.5e3</real>",
        "<key>a</key><data>\n YW\n I=\n</data>",
        "<key>a</key><date>2026-01-02T03:04:05Z</date>",
        "<key>a</key><true> </true>",
        "<key>a</key><integer>1.0</integer>",
        "<key>a</key><integer></integer>",
        "<key>a</key><date>today</date>",
        "<key>a</key><real>x</real>",
    ]
    static let markup = [
        "<key>a</key><string/><key/><array/><key>d</key><dict/>",
        "<!-- -- --><key>a</key><?pi x?><false/><!---->",
        "<key a=\">\">k</key><true />",
        "<key>a</key><string =\">x</string>",
        "<key>a</key><true/><!--<key>b</key><true/>--><key>c</key ><true/>",
        "<key>a</key><TRUE/>",
        "<key>a</key><array></dict>",
        "<key>a</key>text<true/>",
        "<key>a</key><string>x</key>",
    ]
    static let keys = [
        "<key>a</key><key>b</key>",
        "<key>a</key><true/><key>a</key><false/>",
        "<key>a</key><array><key>x</key></array>",
        "<key>a</key>",
        "<string>a</string><true/>",
    ]
    static let xmlDocuments = [
        "\n\n<?xml version=\"1.0\"?>" + wrapped("<key>a</key><true/>") + "junk<",
        "<dict><key>a</key><true/></dict>",
        "<plist></plist>",
        "<plist><dict/><dict/></plist>",
        "<plist><dict><key>a</key><true/></dict>",
        "<!DOCTYPE x \">" + wrapped(""),
        "<!DOCTYPE plist [<!ENTITY e \"x\">]>" + wrapped("<key>&e;</key><true/>"),
    ]
    static let openStepDocuments = [
        #"{ a = b; "c d" = ("e", f, ); g = <0a 1B>; h = { i = 'j\n\U00e9\101\"'; }; /* x */ k; }"#,
        "a = b; // note\nc = d;",
        "{ a = b; a = c; }",
        "{ a = b }",
        "{ a = (b c); }",
        "{ a = \"b; }",
        "{ a = <0>; }",
        "{ a = b; } x",
        "(a, b)",
        "word",
    ]
    static let dictionaryBodies = textsInLeaves + typedLeaves + markup + keys

    @Test(arguments: dictionaryBodies.map(wrapped) + xmlDocuments + openStepDocuments)
    func readsWhatCoreFoundationReads(text: String) throws {
        let ours = try? parse(text.utf8).canonical(keeping: .last)
        let converted = try Machine.plutil(Array(text.utf8))
        let theirs = try converted.map { binary in try parse(binary).canonical(keeping: .first) }
        #expect(ours == theirs)
    }

    @Test func theFirstDuplicateWinsInBinary() throws {
        let value: PlistValue = ["a": true, "a": false, "é": ["x", 7]]
        let ours = try parse(value.binary)
        let converted = try #require(try Machine.plutil(value.binary, to: "xml1"))
        let theirs = try parse(converted)
        #expect(ours.canonical(keeping: .first) == theirs.canonical(keeping: .last))
        #expect(ours.entries?.count == 3)
    }
}

struct TextPlistTests {
    /// The body of a root dictionary, and how its error starts.
    struct Fault {
        let body: String
        let message: String
    }

    static let lineBreaks = ["\n", "\r\n", "\r"]

    @Test(arguments: lineBreaks)
    func xmlKeysKeepTheirPlaces(lineBreak: String) throws {
        let lines = ["<plist><dict>", "<!-- a", "b -->", "  <key>é</key>", "  <true/>", "</dict></plist>"]
        let root = try parse(lines.joined(separator: lineBreak).utf8)
        let position = try #require(root.entries?.first?.position)
        #expect(position.line == 4)
        #expect(position.column == 3)
        #expect(position.endColumn == 15)
        #expect(position.valueLine == 5)
    }

    @Test(arguments: lineBreaks)
    func openStepKeysKeepTheirLines(lineBreak: String) throws {
        let lines = ["{", "", "  a = b; }"]
        let root = try parse(lines.joined(separator: lineBreak).utf8)
        #expect(root.entries?.first?.position?.line == 3)
    }

    @Test(arguments: [
        Fault(body: "<key>a</key>\n<string>a & b</string>", message: "line 2: a bare &"),
        Fault(body: "\n\n<key>a</key>\n", message: "line 3: the key \"a\" has no value"),
        Fault(body: "<key>a</key>\n<<<<<<< HEAD\n", message: "line 2: the plist holds merge-conflict"),
        Fault(body: "<key>a</key><array>\n\n</dict>", message: "line 3: this end tag"),
    ])
    func errorsNameTheLineAndTheCause(fault: Fault) throws {
        #expect(try refusal(of: wrapped(fault.body).utf8).hasPrefix(fault.message))
    }

    @Test func aTextLongerThanTheParsersChunksStaysWhole() throws {
        let text = String(repeating: "商\t店😀", count: 30_000)
        let root = try parse("<string>\(text)</string>".utf8)
        #expect(root == .string(text))
    }

    @Test func charactersThatXMLBarsAreReplaced() throws {
        let root = try parse("<string>\u{FFFE}<![CDATA[\u{FFFF}]]>&#xFFFF;&#xD800;</string>".utf8)
        #expect(root == "\u{FFFD}\u{FFFD}\u{FFFD}\u{FFFD}")
    }

    @Test func aCommentCannotBeClosedByItsText() throws {
        let comment = PlistWriter.comment("x --> <key>a</key><true/> --- -")
        #expect(try parse(wrapped(comment).utf8) == [:])
        let content = comment.dropFirst("<!--".count).dropLast("-->".count)
        #expect(!content.contains("--"))
    }
}

struct PlistEncodingTests {
    static let text = wrapped("<key>é</key><true/>")
    static let markedText = "\u{FEFF}" + text

    static func utf16(_ text: String, order: (Int, Int) -> [UInt8]) -> [UInt8] {
        text.utf16.flatMap { unit in order(Int(unit), 2) }
    }

    static func utf32(_ text: String, order: (Int, Int) -> [UInt8]) -> [UInt8] {
        text.unicodeScalars.flatMap { scalar in order(Int(scalar.value), 4) }
    }

    static func latin1(_ text: String) -> [UInt8] {
        text.unicodeScalars.map { scalar in UInt8(scalar.value) }
    }

    static func declaration(_ encoding: String) -> String {
        "<?xml version=\"1.0\" encoding=\"\(encoding)\"?>"
    }

    @Test(arguments: [
        Array(markedText.utf8),
        utf16(markedText, order: little),
        utf16(markedText, order: big),
        utf32(markedText, order: little),
        utf32(markedText, order: big),
        latin1(declaration("ISO-8859-1") + text),
        Array((declaration("windows-1252") + wrapped("<key>&#233;</key><true/>")).utf8),
    ])
    func readsEveryEncodingThatEditorsSave(content: [UInt8]) throws {
        #expect(try parse(content).canonical(keeping: .last) == ["é": true])
    }

    @Test func anEncodingIsNeverGuessed() throws {
        #expect(try refusal(of: Self.utf16(Self.text, order: little)).contains("byte order mark"))
        #expect(try refusal(of: Self.latin1(Self.text)).contains("UTF-8"))
    }

    @Test func textMustBeInItsStatedEncoding() throws {
        let halfOfAPair = little(0xD800, 2)
        var content = Self.utf16("\u{FEFF}<string>", order: little)
        content += halfOfAPair
        content += Self.utf16("</string>", order: little)
        #expect(try refusal(of: content).contains("not valid UTF-16LE"))
    }

    /// CoreFoundation reads each key as "NSApp".
    @Test(arguments: [
        declaration("UTF-7") + wrapped("<key>NS+AEE-pp</key><true/>"),
        declaration("cp65000") + wrapped("<key>NS+AEE-pp</key><true/>"),
        declaration("ISO-2022-JP") + wrapped("<key>NS\u{1B}(BApp</key><true/>"),
    ])
    func anEncodingThatCanHideAKeyIsRefused(text: String) throws {
        #expect(try refusal(of: text.utf8).contains("its declared encoding"))
    }
}

struct BinaryPlistTests {
    private typealias Marker = BinaryPlist.Marker

    @Test(arguments: 1...8)
    func offsetsAndReferencesMayHaveAnyWidth(width: Int) throws {
        let dictionary = [Marker.dictionary + 1] + big(1, width) + big(2, width)
        let key = [Marker.asciiString + 1, UInt8(ascii: "a")]
        let plist = BinaryPlist(objects: [dictionary, key, [Marker.true]], referenceWidth: width, offsetWidth: width)
        #expect(try parse(plist.bytes) == ["a": true])
    }

    @Test func sharedValuesCountForEachUse() throws {
        // Each array holds the next one twice.
        let arrays = (1...40).map { next in [Marker.array + 2, UInt8(next), UInt8(next)] }
        let plist = BinaryPlist(objects: arrays + [[Marker.true]])
        #expect(try refusal(of: plist.bytes).contains("1,000,000"))
    }

    @Test func sharedTextCountsForEachUse() throws {
        let useCount = 200
        let array = BinaryPlist.head(Marker.array, count: useCount) + repeatElement(1, count: useCount)
        let letters = repeatElement(UInt8(ascii: "a"), count: .mebibyte)
        let string = BinaryPlist.head(Marker.asciiString, count: letters.count) + letters
        let plist = BinaryPlist(objects: [array, string])
        #expect(try refusal(of: plist.bytes).contains("64 MiB"))
    }

    @Test func aCycleIsRefused() throws {
        let plist = BinaryPlist(objects: [[Marker.array + 1, 0]])
        #expect(try refusal(of: plist.bytes).contains("holds itself"))
    }
}

struct PlistNestingTests {
    /// Arrays inside each other, in each of the three formats.
    private func nestedArrays(depth: Int) -> [[UInt8]] {
        let xml = String(repeating: "<array>", count: depth) + String(repeating: "</array>", count: depth)
        let openStep = String(repeating: "(", count: depth) + String(repeating: ")", count: depth)
        let outerArrays = (1..<depth).map { next in [BinaryPlist.Marker.array + 1, UInt8(next)] }
        let binary = BinaryPlist(objects: outerArrays + [[BinaryPlist.Marker.array]])
        return [Array(xml.utf8), Array(openStep.utf8), binary.bytes]
    }

    @Test func everyFormatMayReachTheLimit() throws {
        for content in nestedArrays(depth: 128) {
            #expect(try parse(content).elements?.count == 1)
        }
    }

    @Test func noFormatMayPassTheLimit() throws {
        for content in nestedArrays(depth: 129) {
            #expect(try refusal(of: content).contains("128"))
        }
    }
}
