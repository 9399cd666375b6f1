import CheckedBytes
import Files
import Support
import Testing
import Unpacker

/// Longer than any decoder reads ahead, and with a period that no buffer's size shares.
private let content = (0..<600_000).map { offset in UInt8(offset % 251) }
private let deflated = ZipMember("large", content)
private let stored = deflated.with { member in member.method = ZipMember.Method.stored }

private func archive(_ members: ZipMember...) throws -> ZipArchive {
    try #require(try ZipArchive(.memory(Bytes(zipped(members)))))
}

/// Reads at offsets that each lie before the last, and checks the bytes once all are read.
private func readBackwards(_ reader: ByteReader, times: Int) throws(InputError) {
    let step = content.count / times
    var pieces: [Int: Bytes] = [:]
    for offset in (0..<times).reversed().map({ index in index * step }) {
        pieces[offset] = try reader.bytes(at: offset, count: 100)
    }
    for (offset, piece) in pieces {
        #expect(piece == Bytes(content[offset..<offset + 100]))
    }
}

private func readBackwards(in container: any Container, budget: Int, times: Int) throws(InputError) {
    try MemberReader(container, pool: MemoryPool(bytes: budget)).read(0) { reader throws(InputError) in
        try readBackwards(reader, times: times)
    }
}

/// Reading members in any order, within the memory budget.
struct MemberReaderTests {
    private let overTheLimit = ByteReader.passLimit + 1

    @Test func aMemberWithinTheBudgetHasNoLimitOnPasses() throws {
        try readBackwards(in: try archive(deflated), budget: MemoryPool.defaultSize, times: overTheLimit)
    }

    @Test func aStoredMemberHasNoLimitOnPasses() throws {
        try readBackwards(in: try archive(stored), budget: 0, times: overTheLimit)
    }

    @Test func aFileOnDiskHasNoLimitOnPasses() throws {
        try Machine.withFolder { folder in
            try Machine.write(content, to: "\(folder)/A.app/large")
            try readBackwards(in: try Folder(path: Path("\(folder)/A.app")), budget: 0, times: overTheLimit)
            try readBackwards(ByteReader(try Source(path: Path("\(folder)/A.app/large"))), times: overTheLimit)
        }
    }

    @Test func aCompressedMemberOverTheBudgetIsUnpackedAgainUpToTheLimit() throws {
        let zip = try archive(deflated)
        try readBackwards(in: zip, budget: 0, times: ByteReader.passLimit)
        #expect(failure { try readBackwards(in: zip, budget: 0, times: overTheLimit) }?.contains("16 passes") == true)
    }

    @Test(arguments: [ZipMember.Method.stored, ZipMember.Method.deflate])
    func onlyAMemberReaderGoesOnToTheCRC(method: Int) throws {
        var bytes = zipped([deflated.with { member in member.method = method }])
        let record = try #require(Bytes(bytes).firstIndex(of: "PK\u{1}\u{2}"))
        let crcOffset = 16
        bytes[record + crcOffset] ^= 1
        let zip = try #require(try ZipArchive(.memory(Bytes(bytes))))

        func readNearTheStart(_ reader: ByteReader) throws(InputError) -> Bytes {
            _ = try reader.bytes(at: 100_000, count: 4)
            return try reader.bytes(at: 0, count: 4)
        }
        #expect(try readNearTheStart(try zip.reader(for: 0)) == Bytes(content[..<4]))
        for budget in [0, MemoryPool.defaultSize] {
            let reader = MemberReader(zip, pool: MemoryPool(bytes: budget))
            #expect(failure { try reader.read(0, readNearTheStart) }?.contains("CRC") == true)
        }
    }

    @Test func keptBytesOutliveTheNextMember() throws {
        let zip = try archive(ZipMember("a", text: "first"), ZipMember("b", text: "other"))
        let reader = MemberReader(zip, pool: MemoryPool())
        let first = try reader.read(0) { member throws(InputError) in try member.bytes(at: 0, count: 5) }
        let second = try reader.read(1) { member throws(InputError) in try member.bytes(at: 0, count: 5) }
        #expect(first.text == "first")
        #expect(second.text == "other")
    }

    @Test func keptBytesCountAgainstTheBudgetUntilTheyAreDropped() throws {
        let reader = MemberReader(try archive(stored), pool: MemoryPool(bytes: .mebibyte))
        var kept: [Bytes] = []
        try reader.read(0) { member throws(InputError) in kept.append(try member.bytes(at: 0, count: 5)) }
        #expect(!reader.prepare(for: 0))
        #expect(kept == [Bytes(content[..<5])])
        kept.removeAll()
        #expect(reader.prepare(for: 0))
    }
}
