import Redaction
import Support
import Testing

/// Hermes and Unity pack their strings end to end, and only a table tells where each stops.
struct StringTableTests {
    /// Where one of the strings lies in the storage.
    private struct Place {
        let offset: Int
        let length: Int
    }

    private static let headerSize = 128
    /// Too long for a small entry of Hermes.
    private static let longURL = "http://b.org/" + String(repeating: "p/", count: 150)

    private let strings = ["get", "http://a.com/x", "port", longURL]
    private let expected: [FoundURL] = [.value("http://a.com/x"), .value(longURL.truncated(to: 200))]

    @Test(arguments: [96, 99])
    func hermesBytecodeIsSearchedStringByString(version: Int) throws {
        let file = SearchedFile(name: "main.jsbundle", content: hermesBytecode(version: version))
        #expect(try file.foundURLs() == expected)
    }

    @Test(arguments: [29, 35, 39])
    func unityMetadataIsSearchedStringByString(version: Int) throws {
        let file = SearchedFile(name: "global-metadata.dat", content: unityMetadata(version: version))
        #expect(try file.foundURLs() == expected)
    }

    private var storage: [UInt8] { Array(strings.joined().utf8) }

    private var places: [Place] {
        strings.indices.map { index in
            Place(offset: strings[..<index].joined().utf8.count, length: strings[index].utf8.count)
        }
    }

    private func words(_ values: Int...) -> [UInt8] {
        values.flatMap { value in little(value, 4) }
    }

    private func zeros(_ count: Int) -> [UInt8] {
        [UInt8](repeating: 0, count: count)
    }

    /// With one function, one string kind and one identifier, whose tables are left blank.
    private func hermesBytecode(version: Int) -> [UInt8] {
        let overflowMark = 255
        var smallEntries: [UInt8] = []
        var overflowEntries: [UInt8] = []
        var overflowCount = 0
        for place in places {
            if place.length < overflowMark {
                smallEntries += words(place.offset << 1 | place.length << 24)
            } else {
                smallEntries += words(overflowCount << 1 | overflowMark << 24)
                overflowEntries += words(place.offset, place.length)
                overflowCount += 1
            }
        }

        var file = little(0x1F19_03C1_03BC_1FC6, 8)
        file += words(version)
        file += zeros(28)  // The source's hash, the file's length and the entry point
        file += words(1, 1, 1)  // Functions, string kinds and identifiers
        file += words(strings.count, overflowCount, storage.count)
        file += zeros(Self.headerSize - file.count)
        file += zeros(version >= 97 ? 12 : 16)  // The function's header
        file += words(0, 0)  // The string kind and the identifier's hash
        return file + smallEntries + overflowEntries + storage
    }

    private func unityMetadata(version: Int) -> [UInt8] {
        let entries = places.flatMap { place in
            version >= 35 ? words(place.offset) : words(place.length, place.offset)
        }
        var file = words(0xFAB1_1BAF, version)
        file += words(Self.headerSize, entries.count)
        if version >= 38 {
            file += words(strings.count)
        }
        file += words(Self.headerSize + entries.count, storage.count)
        file += zeros(Self.headerSize - file.count)
        return file + entries + storage
    }
}
