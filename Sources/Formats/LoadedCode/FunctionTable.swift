import CheckedBytes
import Support

/// The bounds of an image's functions. Each runs to the start of the next, or to the end of its section.
package struct FunctionTable: Sendable {
    /// In rising order.
    private var starts: [UInt64] = []
    private let space: AddressSpace

    /// The table holds the distance from each start to the next, and ends with a zero.
    init(_ table: Bytes, base: UInt64, space: AddressSpace, work: Budget) throws(InputError) {
        self.space = space
        guard work.spend(table.count) else { return }

        var cursor = ByteCursor(table, of: "its table of function starts")
        var address = base
        while !cursor.isAtEnd, case let distance = try cursor.variableLengthNumber(), distance > 0 {
            guard max(address, distance) < AddressSpace.addressLimit else {
                throw InputError("a function has an impossible address")
            }
            address += distance
            starts.append(address)
        }
    }

    package func function(containing address: UInt64) -> Range<UInt64>? {
        guard let index = space.indexOfRegion(containing: address) else { return nil }
        let section = space.regions[index].addresses
        let next = starts.partitionPoint { start in start > address }
        let start = next > 0 ? starts[next - 1] : 0
        let end = next < starts.count ? starts[next] : .max
        return (start..<end).clamped(to: section)
    }
}
