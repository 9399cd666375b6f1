import CheckedBytes
import MachOFormat
import Support

extension DebugImage {
    /// The layout of `nlist_64`.
    private enum Record {
        static let size = 16
        static let typeOffset = 4
        static let addressOffset = 8
        static let kindMask: UInt8 = 0xEE
        static let definedInSection: UInt8 = 0x0E
    }

    private static let windowSize = Int.mebibyte
    private static let maxNameLength = 2048

    /// For each address, the nearest symbol at or before it, without its first underscore. A dSYM keeps the symbols that
    /// were stripped from its executable.
    package func symbols(at addresses: [UInt64]) throws(InputError) -> [UInt64: Bytes] {
        guard let records = try image.range(of: .symbols), let names = try image.range(of: .strings) else { return [:] }
        let sorted = addresses.uniqued().sorted()
        // For each address, the last symbol that lies after the address before it.
        var nearest = [(address: UInt64, name: Int)?](repeating: nil, count: sorted.count)
        for start in stride(from: records.lowerBound, to: records.upperBound, by: Self.windowSize) {
            let window = try reader.bytes(in: start..<min(start + Self.windowSize, records.upperBound))
            try work.charge(window.count)
            for record in stride(from: 0, to: window.count, by: Record.size) {
                guard window.byte(at: record + Record.typeOffset) & Record.kindMask == Record.definedInSection,
                    let address = window.littleEndian(UInt64.self, at: record + Record.addressOffset),
                    let name = window.littleEndian(UInt32.self, at: record), name < names.count
                else { continue }
                let index = sorted.partitionPoint { wanted in wanted >= address }
                if index < sorted.count, address >= nearest[index]?.address ?? 0 {
                    nearest[index] = (address, Int(name))
                }
            }
        }
        for index in nearest.indices.dropFirst() where nearest[index] == nil { nearest[index] = nearest[index - 1] }

        var found: [UInt64: Bytes] = [:]
        for (address, symbol) in zip(sorted, nearest).sorted(by: { _, symbol in symbol?.name ?? 0 }) {
            guard let symbol else { continue }
            let stored = try reader.bytes(in: names.dropFirst(symbol.name).prefix(Self.maxNameLength))
            found[address] = Bytes(stored.prefix { byte in byte != 0 }.dropFirst(stored.starts(with: "_") ? 1 : 0))
        }
        return found
    }
}
