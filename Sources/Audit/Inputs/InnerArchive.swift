import CheckedBytes
import Support
import Synchronization
import Unpacker

/// An .ipa or a .zip that lies in another zip or in an .xcarchive, as in a CI artifact.
struct InnerArchive {
    /// A zip is read from its end, so one that is itself compressed must be held in memory.
    private static let sizeLimit = 512 * Int.mebibyte
    /// Archives over this size are held in memory one at a time, however many threads there are.
    private static let largeSize = 16 * Int.mebibyte
    private static let turnOfLargeArchives = Mutex(())
    private static let nextStep = "unzip the outer archive, and audit that folder"

    let container: any Container
    let member: Int

    /// True for an .ipa or a .tipa. A .zip may hold anything.
    var mustHoldApp: Bool { BundleNames.isAppArchive(container.listing.path(member)) }

    /// "artifact.zip/Release/Shop.ipa".
    func name(inside outer: String) -> String {
        let separator = outer.hasSuffix("/") ? "" : "/"
        return outer + separator + container.listing.path(member).slice(from: container.root.count).text
    }

    /// The errors for archives inside an inner archive, which are not opened.
    static func errors(forDeeper members: [Int], in listing: Listing) -> [InputError] {
        members.filter { member in !listing.path(member).endsIgnoringCase(with: ".dsym.zip") }.map { member in
            InputError(
                "it is nested more than one archive deep, which is over the limit; \(nextStep)",
                file: listing.name(member))
        }
    }

    /// Runs `body` on the archive. An uncompressed archive is read in place, so checking its CRC takes an extra pass.
    func withSource(
        checkingCRC: Bool, budgets: InputBudgets, _ body: (Source) throws(InputError) -> Void
    ) throws(InputError) {
        if let source = try container.sourceInPlace(of: member) {
            if checkingCRC { try container.checkingReader(for: member).finish() }
            return try body(source)
        }

        let size = container.listing.members[member].size
        guard size <= Self.sizeLimit else {
            let limit = "\(Self.sizeLimit / .mebibyte) MiB"
            throw InputError(
                "it is compressed a second time, and is over the limit of \(limit) for that; \(Self.nextStep)")
        }
        try budgets[.bytesToSearch].charge(size)
        guard size > Self.largeSize else { return try body(try unpack(size: size)) }
        try Self.turnOfLargeArchives.withLock { _ throws(InputError) in try body(try unpack(size: size)) }
    }

    private func unpack(size: Int) throws(InputError) -> Source {
        // One byte more lets the stream reach its end, where it checks the CRC.
        guard let buffer = MutableBytes(countIfAvailable: size + 1) else {
            throw InputError("unpacking it is over the system's limit on memory; \(Self.nextStep)")
        }
        let stream = try container.open(member)
        var filled = 0
        while true {
            let count = try stream.read(into: buffer.slice(from: filled))
            guard count > 0 else { return .memory(buffer.bytes.slice(to: filled)) }
            filled += count
        }
    }
}
