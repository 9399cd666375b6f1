import Endpoints
import Strings
import Testing

/// Hosts that run into the literals round them, or that stand in UTF-16.
struct PackedLiteralTests {
    private func references(in constants: [UInt8], entry: String) throws -> [HostReference] {
        try SearchedFile(Executable(constants: constants), ats: exceptions([entry: http])).references()
    }

    @Test(arguments: [
        ("lengthhttp://feed.acme.comrequest failed", "http://feed.acme.com"),
        ("lengthhttp://feed.acme.commain.rs", "http://feed.acme.com"),
        ("lengthhttps://acme.comsrc/lib.rs", "https://acme.com"),
        ("lengthws://feed.acme.comrequest", "ws://feed.acme.com"),
        ("lengthhttp://feed.acme.com/v1request failed", "http://feed.acme.com/v1request"),
        ("lengthacme.comrequest", "acme.com"),
        ("lengthfeed.acme.comrequest", "*.acme.com"),
        ("invalid lengthfeed.acme.com/v1", "*.acme.com"),
        ("lengthhttp://cdn.other.netrequest", "http://cdn.other.net"),
        ("lengthhttp://api.company.iorequest", "http://api.company.io"),
        ("lengthhttp://93.184.216.34request", "http://93.184.216.34"),
    ])
    func aLiteralIsCutFromItsNeighbours(text: String, url: String) throws {
        let found = try references(in: Array(text.utf8), entry: "acme.com")
        #expect(found.map(\.url) == [url])
        #expect(found.map(\.urlContext) == [.prose])
        #expect(found.map(\.hasUnclearBounds) == [true])
    }

    @Test(arguments: [
        "http://www.wencodeURIComponent", "xhttp://one.twothree", "acme.com.evil.org", "help@acme.com", "news://a.com",
    ])
    func noHostIsInvented(text: String) throws {
        #expect(try references(in: Array(text.utf8), entry: "acme.com").isEmpty)
    }

    @Test(arguments: ["http://acme.community/x", "http://acme.com.au/x", "http://notacme.com/x"])
    func aRealHostIsNotCutToAnEntry(url: String) throws {
        #expect(try references(in: Array("length\(url)".utf8), entry: "acme.com").map(\.url) == [url])
    }

    @Test func aSentenceHasClearBounds() throws {
        let found = try references(in: Array("see http://b.org/x for more".utf8), entry: "acme.com")
        #expect(found.map(\.hasUnclearBounds) == [false])
    }

    @Test(
        arguments: [
            ("feed.acme.com", "feed.acme.com"),
            ("http://feed.acme.com", "http://feed.acme.com"),
            ("lengthfeed.acme.comrequest", "feed.acme.com"),
            ("lengthhttp://feed.acme.comrequest", "http://feed.acme.com"),
        ], [false, true])
    func utf16IsReadInEitherOrder(example: (text: String, url: String), isBigEndian: Bool) throws {
        let units = example.text.utf8.flatMap { byte -> [UInt8] in isBigEndian ? [0, byte] : [byte, 0] }
        let found = try references(in: [0xFF, 0xFF] + units + [0xFF, 0xFF], entry: "feed.acme.com")
        #expect(found.map(\.url) == [example.url])
    }
}
