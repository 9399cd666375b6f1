import Endpoints
import Strings
import Support
import Testing

/// What the search finds in the text files of a bundle.
struct ResourceSearchTests {
    /// A file in which `http://a.com/x` counts, and any other URL does not.
    struct Example: Sendable {
        let name: String
        let text: String
    }

    private static let url = "http://a.com/x"

    private static let scripts = [
        Example(name: "a.js", text: "// \"http://old.com\"\n/* http://old.com */ get('http://a.com/x')"),
        Example(name: "a.js", text: #"x=/[/*"]/;get("http://a.com/x");y=/*z*/1"#),
        Example(name: "a.js", text: #"accept("*/*");get(`http://a.com/x`);accept("*/*")"#),
        Example(name: "a.js", text: "u=`${c?`${p}//${h}`:{}}`;get('http://a.com/x');/* http://old.com */"),
        Example(name: "a.js", text: "f=s=>/[/*]/.test(s);get('http://a.com/x');/*x*/"),
        Example(name: "a.js", text: "{return /[;//]/.test(s)};get('http://a.com/x')"),
        Example(name: "a.js", text: "const SYSTEM_URL = 'http://a.com/x'"),
        Example(name: "a.js", text: "(tls ? 'https:' : 'http:') + '//a.com/x'"),
        Example(name: "a.js", text: #"write('<script src="http://a.com/x' + v)"#),
        Example(name: "LicenseCheck.js", text: "get('http://a.com/x')"),
        Example(name: "a.strings", text: "/* http://old.com */\n\"k\" = \"http://a.com/x\";"),
    ]

    private static let pages = [
        Example(
            name: "a.html",
            text: """
                <!-- <img src="http://old.com"> --><p>it's</p><script>// http://old.com
                </script><img src=http://a.com/x>
                """),
        Example(name: "license.html", text: "<a href='http://old.com'>A</a><script src='http://a.com/x'>"),
        Example(name: "DriverLicense.html", text: "<img src='http://a.com/x'>"),
        Example(name: "a.css", text: "/* http://old.com */ a{background:url(http://a.com/x)}"),
    ]

    private static let settings = [
        Example(name: "a.json", text: #"{"$schema": "http://old.com/s", "u": "http:\/\/a.com\/x"}"#),
        Example(name: "a.json", text: #"["http:\u002F\u002Fa.com\u002Fx"]"#),
        Example(name: "a.json", text: #"{"socketNamespace": "http://a.com/x"}"#),
        Example(name: "a.json", text: #"{"licenseUrl": "http://a.com/x"}"#),
        Example(name: ".env.prod", text: "# A=http://old.com\nA=http://a.com/x\n"),
        Example(name: "a.yaml", text: "api: http://a.com/x # live\n"),
        Example(name: "a.yaml", text: "hosts: [http://a.com/x]\n"),
        Example(name: "a.yaml", text: "hosts: [local, http://a.com/x, other]\n"),
        Example(name: "a.yaml", text: "live: {api: http://a.com/x}\n"),
        Example(name: "a.ini", text: "[live]\napi = http://a.com/x ; ours\n"),
        Example(name: "a.properties", text: #"api=http\://a.com/x"#),
        Example(name: "a.xcconfig", text: "API = http:/$()/a.com/x"),
        Example(name: "a.json", text: #"{"namespaceServer": "http://a.com/x"}"#),
        Example(name: "a.json", text: #"["http\u003a\u002f\u002fa\u002ecom/x"]"#),
        Example(name: "a.json", text: #"["{\"u\":\"http:\\\/\\\/a.com\\\/x\"}"]"#),
        Example(name: "a.xml", text: #"<a json="{&quot;u&quot;:&quot;http:&#47;&sol;a.com/x&quot;}"/>"#),
        Example(name: "a.plist", text: "<plist><dict><key>k</key><string>http://a.com/x</string>"),
        Example(name: "a.xml", text: #"<!DOCTYPE a SYSTEM "http://old.com/a"><u>http://a.com/x</u>"#),
    ]

    private static let mentions = [
        Example(name: "a.js", text: #"warn("see http://a.com/x for more")"#),
        Example(name: "a.js", text: "warn('See ' +\n 'http://a.com/x')"),
        Example(name: "a.js", text: "gulp.task('a', () => get('http://a.com/x'))"),
        Example(name: "a.html", text: #"<a href= "http://a.com/x">"#),
        Example(name: "a.txt", text: "Home page: http://a.com/x\n"),
        Example(name: "a.md", text: "The manual is at this address:\nhttp://a.com/x\n"),
    ]

    private func inUTF8(_ example: Example) -> SearchedFile {
        SearchedFile(name: example.name, text: example.text)
    }

    private func inUTF16(_ example: Example) -> SearchedFile {
        let byteOrderMark = "\u{FEFF}"
        let content = (byteOrderMark + example.text).utf16.flatMap { unit in little(Int(unit), 2) }
        return SearchedFile(name: example.name, content: content)
    }

    @Test(arguments: scripts + pages + settings)
    func valuesAreReadInTheFilesOwnSyntax(example: Example) throws {
        #expect(try inUTF8(example).foundURLs() == [.value(Self.url)])
        #expect(try inUTF16(example).foundURLs() == [.value(Self.url)])
    }

    @Test(arguments: mentions)
    func sentencesLinksAndLeftoversAreProse(example: Example) throws {
        #expect(try inUTF8(example).foundURLs() == [.prose(Self.url)])
        #expect(try inUTF16(example).foundURLs() == [.prose(Self.url)])
    }

    @Test(arguments: [
        ("http://a.com/x?q=a b", "http://a.com/x?q=***"),
        ("http://a.com/My File.pdf", "http://a.com/My File.pdf"),
        ("http://a.com/{{ id }}", "http://a.com/{{ id }}"),
    ])
    func aQuotedURLMayHoldASpace(url: String, masked: String) throws {
        #expect(try SearchedFile(name: "a.json", text: "[\"\(url)\"]").foundURLs() == [.value(masked)])
    }

    @Test func urlsInAListOrInAParameterAreEachFound() throws {
        let file = SearchedFile(name: "a.txt", text: "http://a.com/1,http://b.org/?next=http://c.net/")
        let expected: [FoundURL] = [
            .value("http://a.com/1"), .value("http://b.org/?next=***"), .value("http://c.net/"),
        ]
        #expect(try file.foundURLs() == expected)
    }

    @Test(arguments: [3, 9, 12])
    func aURLAcrossAWindowsEdgeIsFoundOnceAndWhole(bytesBeforeEdge: Int) throws {
        let windowSize = 4 * Int.mebibyte
        let padding = String(repeating: " ", count: windowSize - bytesBeforeEdge)
        let file = SearchedFile(name: "a.json", text: padding + #""http://api.a.com/x""#)
        #expect(try file.foundURLs() == [.value("http://api.a.com/x")])
    }
}
