import CheckedBytes
import Cryptography
import Redaction
import Support
import Synchronization
import Testing

struct TextSupportTests {
    /// A text from an app, and how it is shown.
    struct Neutralizing {
        let text: String
        let inert: String
    }

    @Test(arguments: [
        Neutralizing(text: "a\u{1B}[2J", inert: #"a\u{1B}[2J"#),
        Neutralizing(text: "a\nb", inert: #"a\u{A}b"#),
        Neutralizing(text: "x ##[error]", inert: #"x ##\u{5B}error]"#),
        Neutralizing(text: "##VSO[task]", inert: #"##VSO\u{5B}task]"#),
        Neutralizing(text: "a\u{202E}b", inert: #"a\u{202E}b"#),
        Neutralizing(text: "Café 商店", inert: "Café 商店"),
        Neutralizing(text: "  ::error::x", inert: #"  \::error::x"#),
    ])
    func textIsMadeInert(example: Neutralizing) {
        #expect(example.text.neutralizedLine == example.inert)
    }

    @Test func listsReadAsProse() {
        #expect([String]().listed() == "")
        #expect(["a"].listed() == "a")
        #expect(["a", "b", "c"].listed(conjunction: "or") == "a, b or c")
        #expect(["a", "b", "c", "d"].listed(limit: 2) == "a, b and 2 more")
    }

    @Test func onlyANearSpellingIsOffered() {
        let commands = ["scan", "suggest", "explain"]
        #expect("Sugest".nearest(among: commands) == "suggest")
        #expect("completions".nearest(among: commands) == nil)
    }

    @Test func bytesAreWrittenWithTwoDigitsEach() {
        let bytes: [UInt8] = [0x00, 0x0A, 0xFF]
        #expect(bytes.hexadecimal == "000aff")
        #expect("a\té".utf8.percentEncoded(keeping: \.isLetter) == "a%09%C3%A9")
    }

    @Test func aWindowMayEndInsideACharacter() {
        let halfOfAPair = little(0xD83D, 2)
        let window = Bytes(little(0x61, 2) + halfOfAPair)
        #expect(TextEncoding.utf16LittleEndian.toUTF8(window) == Array("a\u{FFFD}".utf8))
    }
}

struct JSONTests {
    /// A text that is not JSON, and the line of its fault.
    struct Fault {
        let text: String
        let line: Int
    }

    @Test func aValueSurvivesARoundTrip() throws {
        let value = JSON(["text": "a\"\\\n\u{1B}##[😀\u{2028}", "list": [1, -2], "none": JSON.null, "flag": true])
        for text in [value.text(), value.compactText] {
            #expect(try JSONReader.read(Bytes(text.utf8)).compactText == value.compactText)
            #expect(!text.contains("##["))
            #expect(!text.contains("\u{1B}"))
        }
    }

    @Test(arguments: [
        Fault(text: "{\n\"a\": 1\n\"b\": 2}", line: 3),
        Fault(text: "{\"a\": 'x'}", line: 1),
        Fault(text: "[1,\r\n\r\nnan]", line: 3),
        Fault(text: "{\"a\": \"C:\\x\"}", line: 1),
        Fault(text: "{} {}", line: 1),
    ])
    func anErrorNamesItsLine(fault: Fault) throws {
        let message = try #require(failure { try JSONReader.read(Bytes(fault.text.utf8)) })
        #expect(message.hasPrefix("line \(fault.line): not valid JSON"))
    }

    @Test func deepNestingIsRefused() throws {
        let brackets = String(repeating: "[", count: 100_000)
        let message = try #require(failure { try JSONReader.read(Bytes(brackets.utf8)) })
        #expect(message.contains("limit"))
    }
}

struct PlumbingTests {
    @Test func realDaysAreAccepted() {
        #expect(Day(unixTime: 1_798_761_599).description == "2026-12-31")
        #expect(Day("2028-02-29") != nil)
    }

    @Test(arguments: ["2027-02-29", "2027-13-01", "27-01-01", "2027-1-1", "30/06/2027", "+027-01-01"])
    func otherDaysAreRefused(text: String) {
        #expect(Day(text) == nil)
    }

    @Test func aDigestMatchesItsKnownValue() {
        let digest = SHA256.digest(of: Bytes("abc".utf8))
        #expect(digest.prefix(4).hexadecimal == "ba7816bf")
    }

    @Test func base64MatchesKnownValues() {
        #expect(Base64.encode(Array("ab".utf8)) == "YWI=")
        #expect(Base64.decode("YWI=") == Array("ab".utf8))
        #expect(Base64.decode("YW*=") == nil)
    }

    @Test func parallelWorkArrivesInOrder() {
        let numbers = Array(0..<500)
        let delivered = Mutex([Int]())
        Parallel.forEachInOrder(
            numbers, workers: 6, load: .waiting, lookahead: 8,
            transform: { number in number * 2 },
            deliver: { double in delivered.withLock { doubles in doubles.append(double) } })
        let doubles = delivered.withLock { doubles in doubles }
        #expect(doubles == numbers.map { number in number * 2 })
    }
}

struct StreamedRangeTests {
    @Test(arguments: 0..<20)
    func aStreamGivesTheSameRangesAsMemory(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let content = (0..<300_000).map { index in UInt8(index % 251) }
        let reader = ByteReader(MemoryStream(content), size: content.count)
        var offset = 0
        while offset < content.count {
            let count = random.below(90_000)
            let expected = content.dropFirst(offset).prefix(count)
            #expect(try reader.bytes(at: offset, count: count).elementsEqual(expected))
            offset += 1 + random.below(120_000)
        }
        #expect(throws: InputError.self) { try reader.bytes(at: -1, count: 1) }
    }
}
