import Captures
import CheckedBytes
import Endpoints
import Hosts
import Strings
import Support
import Testing

struct CaptureTests {
    private let archive = Bytes(
        """
        {"log": {"entries": [
            {"request": {"method": "GET", "url": "http://a.com/x?t=s"}},
            {"request": {"method": "CONNECT", "url": "http://b.org:443"}},
            {"request": {"method": "GET", "url": "data:,x"}},
            {"request": {"method": "POST", "url": "http://ocsp.ca.com/"}}
        ]}}
        """.utf8)

    @Test func anArchiveGivesEveryRequestWithItsPlace() throws {
        let requests = try Capture(content: archive, file: "c.har").requests
        #expect(requests.map(\.method) == ["GET", "CONNECT", "GET", "POST"])
        #expect(requests.map(\.number) == [1, 2, 3, 4])
        #expect(requests.map(\.line) == [2, 3, 4, 5])
        #expect(requests.first?.url == "http://a.com/x?t=s")
    }

    @Test func onlyTheAppsOwnRequestsAreReferences() throws {
        let references = try CapturedTraffic(Capture(content: archive, file: "c.har")).references
        #expect(references.map(\.host.name) == ["a.com", "b.org"])
        #expect(references.map(\.isCleartext) == [true, false])
    }

    @Test func otherJSONIsRefused() {
        #expect(throws: InputError("not a HAR file: it has no log.entries", file: "c.har")) {
            try Capture(content: Bytes(#"{"log": {}}"#.utf8), file: "c.har")
        }
    }

    @Test func aBurpExportCutAnywhereIsAnError() throws {
        let export = Bytes(
            """
            <?xml version="1.1"?><!-- note --><!DOCTYPE items [<!ELEMENT items (item*)>]>
            <items><item><url>http://a.com/?a&amp;b</url><comment/>
            <request base64="false"><![CDATA[GET / HTTP/2\r\nCookie: \0\r\n\r\n]]></request></item></items>
            """.utf8)
        let whole = try Capture(content: export, file: "b.xml")
        #expect(whole.errors.isEmpty)
        #expect(whole.requests.map(\.url) == ["http://a.com/?a&b"])
        #expect(whole.requests.map(\.line) == [2])
        #expect(whole.requests.map(\.credentials) == [[.header("Cookie")]])
        for length in 0..<export.count {
            let cut = try? Capture(content: export.slice(to: length), file: "b.xml")
            #expect(cut?.errors.isEmpty != true, "cut at \(length)")
        }
    }

    @Test func aFaultyEntryIsNamed() throws {
        let content = Bytes(#"{"log": {"entries": [{"request": {"url": "http://"}}]}}"#.utf8)
        let traffic = try CapturedTraffic(Capture(content: content, file: "c.har"))
        #expect(traffic.errors == [InputError("entry 1 has a URL without a valid host", file: "c.har", line: 1)])
    }
}
