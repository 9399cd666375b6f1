import CheckedBytes
import Support

/// The members of a container, by index. Folders are not members.
@usableFromInline package struct Listing: Sendable {
    /// One file. It holds only numbers, so that a long list needs no reference counting.
    @usableFromInline package struct Member: Sendable {
        /// The size when unpacked, as the container declares it.
        package let size: Int
        @usableFromInline let place: PlaceOfPath
        /// False for a link, a pipe or a device.
        package let isRegular: Bool
    }

    @usableFromInline enum PlaceOfPath: Sendable {
        case inDirectory(start: UInt32, count: UInt16)
        case own(index: UInt32)
    }

    /// The maximum number of members in an input.
    package static let limit = 1_000_000
    static let tooManyMembers = InputError("it is over the limit of 1,000,000 members")

    @usableFromInline package private(set) var members: [Member] = []
    /// Parts of the input that could not be listed.
    package internal(set) var problems: [InputError] = []
    /// Paths stay as bytes, since making a String of each would cost more than the audit.
    @usableFromInline let directory: Bytes
    @usableFromInline private(set) var ownPaths: [Bytes] = []

    /// `directory` is a zip's central directory, which holds nearly every path in its final form. The limit on its size
    /// keeps offsets within 32 bits.
    init(directory: Bytes = .empty, expecting count: Int = 0) {
        self.directory = directory
        members.reserveCapacity(count)
    }

    mutating func add(pathInDirectory range: Range<Int>, size: Int, isRegular: Bool) {
        let place = PlaceOfPath.inDirectory(start: UInt32(range.lowerBound), count: UInt16(range.count))
        members.append(Member(size: size, place: place, isRegular: isRegular))
    }

    mutating func add(path: Bytes, size: Int, isRegular: Bool) {
        members.append(Member(size: size, place: .own(index: UInt32(ownPaths.count)), isRegular: isRegular))
        ownPaths.append(path)
    }

    /// The path with `/` between its parts.
    @inlinable package func path(_ member: Int) -> Bytes {
        switch members[member].place {
        case .inDirectory(let start, let count): directory.slice(from: Int(start), to: Int(start) + Int(count))
        case .own(let index): ownPaths[Int(index)]
        }
    }

    /// It is inlined so that no path needs to be retained, which is most of the cost of testing one.
    @inline(__always) @inlinable package func members(among candidates: [Int], wherePath passes: (Bytes) -> Bool)
        -> [Int]
    {
        let directory = directory
        var passing: [Int] = []
        for member in candidates {
            if case .inDirectory(let start, let count) = members[member].place {
                if passes(directory.slice(from: Int(start), to: Int(start) + Int(count))) { passing.append(member) }
            } else if passes(path(member)) {
                passing.append(member)
            }
        }
        return passing
    }

    /// The path as reports show it.
    package func name(_ member: Int) -> String {
        path(member).text
    }
}
