import Endpoints
import Strings
import Testing

/// Which URLs web content runs as a script or shows as a frame.
struct ActiveContentTests {
    private typealias Example = ResourceSearchTests.Example

    private static let active = [
        Example(name: "a.html", text: #"<script src="http://a.com/x"></script>"#),
        Example(name: "a.html", text: "<SCRIPT async\n  type='module' SRC = http://a.com/x></SCRIPT>"),
        Example(name: "a.html", text: #"<iframe width="1" src=" http://a.com/x">"#),
        Example(name: "a.html", text: "<frame src='http&#58;&#x2F;&#x2F;a.com/x'>"),
        Example(name: "a.html", text: #"<link href="http://a.com/x" rel="modulepreload">"#),
        Example(name: "a.html", text: #"<!--[if !IE]><!--><script src="http://a.com/x"></script>"#),
        Example(name: "a.svg", text: #"<svg xmlns="http://b.org/ns"><script xlink:href="http://a.com/x"/></svg>"#),
        Example(name: "a.js", text: #"write("<scr" + "ipt src=\"http://a.com/x\">")"#),
        Example(name: "a.js", text: #"write('<script src="' + 'http://a.com/x' + '">')"#),
        Example(name: "a.js", text: #"write(unescape("%3Cscript src='http://a.com/x'%3E"))"#),
        Example(name: "a.js", text: "import 'http://a.com/x'"),
        Example(name: "a.js", text: #"import{a}from"http://a.com/x""#),
        Example(name: "a.js", text: "await import(`http://a.com/x`)"),
        Example(name: "a.js", text: "importScripts('a.js', 'http://a.com/x')"),
        Example(name: "a.js", text: "$.getScript('http://a.com/x', done)"),
        Example(name: "a.js", text: "script.src = 'http://a.com/x'"),
        Example(name: "a.js", text: "s=d.createElement('script');s.src=(tls?'https:':'http:')+'//a.com/x'"),
        Example(name: "a.js", text: "f=d.createElement('iframe');f.setAttribute('src', 'http://a.com/x')"),
        Example(name: "config.xml", text: #"<widget><content src="http://a.com/x"/></widget>"#),
        Example(name: "capacitor.config.json", text: #"{"server": {"cleartext": true, "url": "http://a.com/x"}}"#),
        Example(name: "a.json", text: #"{"html": "\u003cscript src=\"http:\/\/a.com\/x\"\u003e"}"#),
    ]

    private static let passive = [
        Example(name: "a.html", text: #"<link rel="stylesheet" href="http://a.com/x">"#),
        Example(name: "a.html", text: #"<script></script><img src="http://a.com/x">"#),
        Example(name: "a.html", text: #"<script src="a.js" data-src="http://a.com/x">"#),
        Example(name: "a.html", text: "<style>@import 'http://a.com/x';</style>"),
        Example(name: "a.html", text: #"<a href="http://a.com/x">"#),
        Example(name: "a.html", text: #"<p>Add &lt;script src="http://a.com/x"&gt;</p>"#),
        Example(name: "a.js", text: "image.src = 'http://a.com/x'"),
        Example(name: "a.js", text: "if (script.src == 'http://a.com/x') {}"),
        Example(name: "a.js", text: "fetch('http://a.com/x')"),
        Example(name: "a.json", text: #"{"server": {"url": "http://a.com/x"}}"#),
    ]

    @Test(arguments: active)
    private func scriptsFramesAndStartPagesAreActive(example: Example) throws {
        let references = try SearchedFile(name: example.name, text: example.text).references()
        #expect(references.map(\.url) == ["http://a.com/x"])
        #expect(references.map(\.isActiveContent) == [true])
        #expect(references.map(\.loader) == [.webView])
    }

    @Test(arguments: passive)
    private func allElseIsNot(example: Example) throws {
        let references = try SearchedFile(name: example.name, text: example.text).references()
        #expect(references.map(\.isActiveContent) == [false])
    }

    @Test func markupInANativeStringIsForAWebView() throws {
        let strings = ["<script src='http://a.com/x'>", "<img src='http://a.com/i'>", "http://a.com/api"]
        let references = try SearchedFile(Executable(strings: strings)).references()
        #expect(references.map(\.isActiveContent) == [true, false, false])
        #expect(references.map(\.loader) == [.webView, .webView, .system])
    }

    @Test func aTagThatIsCommentedOutIsNothing() throws {
        let markup = "<!-- <script src='http://a.com/x'></script> -->"
        #expect(try SearchedFile(name: "a.html", text: markup).references().isEmpty)
        #expect(try SearchedFile(Executable(strings: [markup])).references().isEmpty)
    }

    @Test func eachURLIsKeptOnceWithItsBestContext() throws {
        let strings = ["See http://a.com/x now", "http://a.com/y", "http://a.com/x", "http://a.com/y"]
        let found = try SearchedFile(Executable(strings: strings)).foundURLs()
        #expect(found == [.value("http://a.com/x"), .value("http://a.com/y")])
    }
}
