import CheckedBytes
import Cryptography
import Support

/// The hashes of a slice's code pages and of its special slots, such as Info.plist and the entitlements.
package struct CodeDirectory {
    private static let subject: StaticString = "its code directory"
    private static let magic = 0xFADE_0C02
    /// The versions that added the team ID and the 64-bit code limit.
    private static let versionWithTeam = 0x20200
    private static let versionWithWideLimit = 0x20300
    private static let algorithms: [Int: Digest.Algorithm] = [1: .sha1, 2: .sha256, 3: .sha256, 4: .sha384]
    /// The size of SHA-1. The truncated SHA-256 hash type and every CDHash are cut to this size.
    package static let shortHashSize = 20
    /// The accepted page sizes, as powers of two. No system uses others, and tiny pages would only waste time.
    private static let pageSizes = 9...30

    /// The whole directory, as it is stored and signed.
    package let bytes: Bytes
    package let version: Int
    package let algorithm: Digest.Algorithm
    package let team: String?
    /// How many of the slice's bytes the pages cover.
    package let codeLimit: Int
    package let pageSize: Int
    package let pageCount: Int

    private let hashSize: Int
    private let firstPageHash: Int
    private let specialCount: Int

    init(_ bytes: Bytes) throws(InputError) {
        self.bytes = bytes
        var fields = ByteCursor(bytes, of: Self.subject, bigEndian: true)
        guard try fields.integer(4) == Self.magic else { throw Self.damage("has no valid header") }
        try fields.skip(4)  // The length.
        version = try fields.integer(4)
        try fields.skip(4)  // The flags.
        firstPageHash = try fields.integer(4)
        try fields.skip(4)  // The identifier.
        specialCount = try fields.integer(4)
        pageCount = try fields.integer(4)
        var limit = try fields.integer(4)
        hashSize = try fields.integer(1)
        let hashType = try fields.integer(1)
        try fields.skip(1)  // The platform.
        let pageShift = try fields.integer(1)

        var teamOffset = 0
        if version >= Self.versionWithTeam {
            try fields.skip(8)  // A spare field, and the scatter table, which nothing uses any more.
            teamOffset = try fields.integer(4)
        }
        if version >= Self.versionWithWideLimit {
            try fields.skip(4)  // A spare field.
            let wideLimit = try fields.integer(8)
            if wideLimit > 0 { limit = wideLimit }
        }
        codeLimit = limit
        var teamField = ByteCursor(bytes, at: teamOffset, of: Self.subject)
        team = teamOffset == 0 ? nil : try teamField.cString().text

        guard let algorithm = Self.algorithms[hashType], (Self.shortHashSize...algorithm.byteCount).contains(hashSize),
            pageShift == 0 || Self.pageSizes.contains(pageShift)
        else { throw Self.damage("has hashes or pages of a kind that is not known") }
        self.algorithm = algorithm
        pageSize = pageShift == 0 ? max(limit, 1) : 1 << pageShift

        guard pageCount == (limit + pageSize - 1) / pageSize, specialCount * hashSize <= firstPageHash,
            firstPageHash + pageCount * hashSize <= bytes.count
        else { throw Self.damage("does not hold one hash for each page") }
    }

    /// The CDHash, by which CodeResources or another signature identifies the code.
    package var shortHash: [UInt8] { Array(algorithm.digest(of: bytes).prefix(Self.shortHashSize)) }

    package func hash(ofPage index: Int) -> Bytes { hash(at: index) }

    /// Nil if the directory has no hash for the slot.
    package func hash(of slot: CodeSignature.Slot) -> Bytes? {
        guard slot.rawValue <= specialCount else { return nil }
        let hash = hash(at: -slot.rawValue)
        return hash.allSatisfy { byte in byte == 0 } ? nil : hash
    }

    private func hash(at index: Int) -> Bytes {
        let start = firstPageHash + index * hashSize
        return bytes.slice(from: start, to: start + hashSize)
    }

    private static func damage(_ fault: String) -> InputError { InputError("\(subject) \(fault)") }
}
