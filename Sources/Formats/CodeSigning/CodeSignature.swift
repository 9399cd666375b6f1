import CheckedBytes
import Support

/// The signature of one Mach-O slice: blobs, each in a numbered slot.
package struct CodeSignature {
    /// The special slots. A code directory holds the hash of each, under the same number.
    package enum Slot: Int, CaseIterable, Sendable {
        case infoPlist = 1
        case requirements = 2
        case seal = 3
        case entitlements = 5
        case derEntitlements = 7
        case launchConstraint, parentConstraint, responsibleConstraint, libraryConstraint

        /// Whether the content is in the signature. Info.plist and CodeResources are files in the bundle instead.
        package var isEmbedded: Bool { self != .infoPlist && self != .seal }
    }

    private static let subject: StaticString = "its signature"
    private static let magic = 0xFADE_0CC0
    private static let firstDirectorySlot = 0
    private static let furtherDirectorySlots = 0x1000...0x1004
    private static let messageSlot = 0x10000
    private static let maxBlobs = 64
    /// Each blob starts with its magic and its length.
    static let blobHeaderSize = 8

    /// Never empty. The first is the one that the CMS message signs.
    package let directories: [CodeDirectory]
    private let blobs: [Int: Bytes]

    package init(_ bytes: Bytes) throws(InputError) {
        var index = ByteCursor(bytes, of: Self.subject, bigEndian: true)
        guard try index.integer(4) == Self.magic else { throw InputError("\(Self.subject) has no valid header") }
        try index.skip(4)  // The length.
        let count = try index.integer(4)
        guard count <= Self.maxBlobs else { throw InputError("\(Self.subject) has too many parts") }

        var blobs: [Int: Bytes] = [:]
        for _ in 0..<count {
            let slot = try index.integer(4)
            let start = try index.integer(4)
            var blob = ByteCursor(bytes, at: start + 4, of: Self.subject, bigEndian: true)
            let length = try blob.integer(4)
            blob.offset = start
            guard blobs.updateValue(try blob.take(length), forKey: slot) == nil else {
                throw InputError("\(Self.subject) has one part twice")
            }
        }
        self.blobs = blobs

        guard let first = blobs[Self.firstDirectorySlot] else { throw InputError("\(Self.subject) has no directory") }
        directories = try ([first] + Self.furtherDirectorySlots.compactMap { slot in blobs[slot] }).map(
            CodeDirectory.init)
    }

    /// The blob including its header, which is how it is hashed.
    package func blob(in slot: Slot) -> Bytes? { blobs[slot.rawValue] }

    package func content(of slot: Slot) -> Bytes? { blob(in: slot)?.slice(from: Self.blobHeaderSize) }

    /// The CMS message. Nil for a signature without a certificate.
    package var message: Bytes? {
        guard let content = blobs[Self.messageSlot]?.slice(from: Self.blobHeaderSize), !content.isEmpty else {
            return nil
        }
        return content
    }
}
