import Endpoints
import Plist
import Strings
import Testing

/// What the search finds among the strings of an executable.
struct EndpointSearchTests {
    /// A string, and what it should give.
    struct Example: Sendable {
        let text: String
        let found: FoundURL?
    }

    private func search(string: String) throws -> [FoundURL] {
        try SearchedFile(Executable(strings: ["before", string, "after"])).foundURLs()
    }

    @Test(arguments: [
        "http://a.com/x",
        "ws://8.8.8.8/feed",
        "http://%@.cdn.a.com/%@",
        "http://a.com%@",
        "http://a.co.za/",
        "http://sso.corp.internal/",
        "http://[2606:4700::1]/",
        "http://a.com/license/check",
        "http://bücher.de/x",
        "http://example.com/login",
        "http://ocsp.a.com/login",
    ])
    func aURLThatIsAWholeStringIsAValue(url: String) throws {
        #expect(try search(string: url) == [.value(url)])
    }

    @Test(arguments: ["http://a.com/ns/1", "http://www.example.com"])
    func aURLShapedLikeANameIsProse(url: String) throws {
        #expect(try search(string: url) == [.prose(url)])
    }

    @Test(arguments: [
        Example(text: "HTTP://A.com:8080", found: .value("http://A.com:8080")),
        Example(text: "See http://a.com/help.", found: .prose("http://a.com/help")),
        Example(text: #"Open "http://a.com" now"#, found: .prose("http://a.com")),
        Example(text: #"<img src="http://a.com/i">"#, found: .value("http://a.com/i")),
        Example(text: "<a href='http://a.com/'>", found: .prose("http://a.com/")),
        Example(text: "http://a.comにログイン", found: .prose("http://a.com")),
        Example(text: "http://bob.de:p/w@a.com/x", found: .value("http://***@a.com/x")),
    ])
    func aURLIsCutFromItsStringAndJudgedByHowItStands(example: Example) throws {
        #expect(try search(string: example.text) == [example.found])
    }

    @Test(arguments: [
        "http://www.w3.org/2000/svg",
        #"<x xmlns:a="http://a.com/a">"#,
        "http://a.com/feed.dtd",
        "http://ocsp.a.com",
        "Copyright 2020 A, http://a.com",
    ])
    func aURLThatTheAppDoesNotFetchIsDropped(text: String) throws {
        #expect(try search(string: text).isEmpty)
    }

    @Test(arguments: [
        "http://%s/%s",
        "http://api.%@/",
        "http://www.style",
        "http://www.years ago",
        "http://interested",
        "news://a.com",
        "http://0.0.0.0:80",
    ])
    func aURLThatLeadsToNoWebServerIsDropped(text: String) throws {
        #expect(try search(string: text).isEmpty)
    }

    @Test(arguments: [
        Example(text: "api.a.com", found: .value("api.a.com")),
        Example(text: "%@.a.com", found: .prose("*.a.com")),
        Example(text: "%s.a.com", found: .prose("*.a.com")),
        Example(text: "u=%2F%2Fapi.a.com", found: .prose("api.a.com")),
        Example(text: "help@a.com", found: nil),
        Example(text: "nota.com", found: nil),
        Example(text: "a.com.evil.org", found: nil),
        Example(text: "b.org", found: nil),
    ])
    func bareNamesCountOnlyUnderAnEntry(example: Example) throws {
        let file = SearchedFile(Executable(strings: [example.text]), ats: exceptions(["a.com": http]))
        let expected = example.found.map { found in [found] } ?? []
        #expect(try file.foundURLs() == expected)
    }

    @Test func codeCertificatesAndBrotliAreNotSearched() throws {
        let hidden = Array("http://a.com/x\0".utf8)
        let sequenceTag: UInt8 = 0x30
        let uriTag: UInt8 = 0x86
        let certificate = [sequenceTag, uriTag, UInt8(hidden.count - 1)] + hidden

        var brotli = Array("timedownlifeleftbackcodedatashow\0".utf8) + hidden
        brotli += [UInt8](repeating: UInt8(ascii: " "), count: 122_784)
        let afterBrotli = Array("\0http://b.org/\0".utf8)

        let executable = Executable(constants: certificate + brotli + afterBrotli, code: [0] + hidden)
        #expect(try SearchedFile(executable).foundURLs() == [.value("http://b.org/")])
    }
}
