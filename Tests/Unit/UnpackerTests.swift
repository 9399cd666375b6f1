import CheckedBytes
import Files
import Libc
import Support
import Testing
import Unpacker

private let text = [UInt8](repeating: 0x61, count: 5000)
/// As long as `text`, with another CRC.
private let otherText = [UInt8](repeating: 0x62, count: 5000)
private let member = ZipMember("a/b.txt", text)
private let storedMember = member.with { member in member.method = ZipMember.Method.stored }

private func archive(_ content: [UInt8]) throws -> ZipArchive {
    try #require(try ZipArchive(.memory(Bytes(content))))
}

/// Reads the first member both whole and as a stream, which must agree.
private func firstMember(of content: [UInt8]) throws -> [UInt8] {
    let zip = try archive(content)
    func read(budget: Int) -> Result<Bytes, InputError> {
        let reader = MemberReader(zip, pool: MemoryPool(bytes: budget))
        return Result { () throws(InputError) in
            try reader.read(0) { content throws(InputError) in try content.bytes(at: 0, count: content.size) }
        }
    }
    let whole = read(budget: MemoryPool.defaultSize)
    let streamed = read(budget: 0)
    #expect(whole == streamed)
    return Array(try whole.get())
}

/// How zips and folders are listed, and what their faults are called. `MemberReaderTests` has reading in any order.
struct UnpackerTests {
    enum Layout: CaseIterable {
        case deflated, stored, zip64, zip64AfterAScript, maxCommentLength, zipInTheComment, bytesBeforeAndAfter

        var bytes: [UInt8] {
            let script = Array("#!/bin/sh\n".utf8)
            switch self {
            case .deflated: return zipped([member])
            case .stored: return zipped([storedMember])
            case .zip64: return zipped([member], zip64: true)
            case .zip64AfterAScript: return script + zipped([member], zip64: true)
            case .maxCommentLength: return zipped([member], comment: [UInt8](repeating: 0x63, count: 65_535))
            case .zipInTheComment: return zipped([member], comment: zipped([ZipMember("decoy", [1])]))
            case .bytesBeforeAndAfter: return script + zipped([member]) + [0, 0, 0]
            }
        }
    }

    struct Spelling {
        let name: String
        let path: String

        static let all = [
            Spelling(name: "./a//b", path: "a/b"),
            Spelling(name: "a\\b", path: "a/b"),
            Spelling(name: "/a/x/../b", path: "a/b"),
            Spelling(name: "../../a", path: "a"),
            Spelling(name: "a/.b", path: "a/.b"),
        ]
    }

    /// A change that damages a member, and a word that the error must have.
    struct Fault: CustomTestStringConvertible {
        let testDescription: String
        let cause: String
        let damaged: ZipMember

        init(_ description: String, cause: String, _ damage: (inout ZipMember) -> Void) {
            testDescription = description
            self.cause = cause
            damaged = member.with(damage)
        }

        static let all = [
            Fault("encrypted", cause: "password") { member in member.flags = ZipMember.encryptedFlag },
            Fault("a foreign method", cause: "Deflate64") { member in member.method = ZipMember.Method.deflate64 },
            Fault("longer than declared", cause: "unpack") { member in member.declaredSize = 600 },
            Fault("shorter than declared", cause: "size") { member in member.declaredSize = 6000 },
            Fault("not deflate data", cause: "unpack") { member in member.compressed = [7, 7, 7] },
            Fault("two names", cause: "another name") { member in member.localName = Array("a/c.txt".utf8) },
            Fault("not LZFSE data", cause: "LZFSE") { member in member.method = ZipMember.Method.lzfse },
            Fault("other bytes stored", cause: "CRC") { member in
                member.method = ZipMember.Method.stored
                member.compressed = otherText
            },
            Fault("other bytes in LZFSE", cause: "CRC") { member in
                let rawBlock = Array("bvx-".utf8) + little(otherText.count, 4) + otherText
                member.method = ZipMember.Method.lzfse
                member.compressed = rawBlock + "bvx$".utf8
            },
        ]
    }

    @Test(arguments: Layout.allCases)
    func readsEveryOrdinaryLayout(layout: Layout) throws {
        #expect(try firstMember(of: layout.bytes) == text)
    }

    @Test func readsAnEmptyMember() throws {
        #expect(try firstMember(of: zipped([ZipMember("empty", [])])) == [])
    }

    @Test(arguments: Spelling.all)
    func namesAreResolved(spelling: Spelling) throws {
        let zip = try archive(zipped([ZipMember(spelling.name, text)]))
        #expect(zip.listing.name(0) == spelling.path)
    }

    /// Names are tested a word at a time, so each oddity is tried in every place of a word and of the rest.
    @Test(arguments: ["\\", "//", "/./"])
    func anOddSeparatorIsFoundAnywhere(separator: String) throws {
        let length = 26
        for folderLength in 1..<length {
            let folder = String(repeating: "a", count: folderLength)
            let file = String(repeating: "b", count: length - folderLength)
            let zip = try archive(zipped([ZipMember(folder + separator + file, [1])]))
            #expect(zip.listing.name(0) == "\(folder)/\(file)")
        }
    }

    @Test func pathsInALegacyCodePageKeepTheirBytes() throws {
        let first = member.with { member in member.name = [0xC9] }
        let second = member.with { member in member.name = [0xCA] }
        let listing = try archive(zipped([first, second])).listing
        #expect(listing.path(0) == Bytes([0xC9]))
        #expect(listing.path(1) == Bytes([0xCA]))
    }

    @Test(arguments: Fault.all)
    func faultsAreNamed(fault: Fault) {
        let message = failure { try firstMember(of: zipped([fault.damaged])) }
        #expect(message?.contains(fault.cause) == true)
    }

    @Test func aCutZipIsNotMistakenForOneInsideIt() {
        let inner = ZipMember("inner.zip", zipped([member])).with { inner in inner.method = ZipMember.Method.stored }
        let cut = Array(zipped([inner, member]).dropLast(150))
        #expect(failure { try archive(cut) }?.contains("cut short") == true)
    }

    /// The file is sparse, so it takes no room.
    @Test func offsetsThatWrapAtFourGiBAreFollowed() throws {
        let signature = Array("PK\u{3}\u{4}".utf8)
        let small = zipped([member])
        try Machine.withFolder { folder in
            let path = "\(folder)/big.zip"
            let descriptor = open(path, O_WRONLY | O_CREAT, 0o600)
            #expect(pwrite(descriptor, signature, signature.count, 0) == signature.count)
            #expect(pwrite(descriptor, small, small.count, off_t(4 * Int.gibibyte)) == small.count)
            close(descriptor)

            let zip = try #require(try ZipArchive(try Source(path: Path(path))))
            #expect(try zip.open(0).readAll(limit: .mebibyte) == Bytes(text))
        }
    }

    @Test func aFolderListsLinksWithoutFollowingThem() throws {
        try Machine.withFolder { folder in
            try Machine.write(text, to: "\(folder)/A.app/x/file")
            try Machine.write(text, to: "\(folder)/outside/secret")
            #expect(symlink("\(folder)/outside", "\(folder)/A.app/link") == 0)

            let app = try Folder(path: Path("\(folder)/A.app/"))
            #expect(app.listing.members.indices.map(app.listing.name) == ["A.app/link", "A.app/x/file"])
            #expect(failure { try app.open(0) }?.contains("not followed") == true)
            #expect(failure { try app.reader(for: 0) }?.contains("not followed") == true)
            #expect(try app.open(1).readAll(limit: .mebibyte) == Bytes(text))
        }
    }
}
