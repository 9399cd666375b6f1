import CheckedBytes
import Support

/// The names that an image's symbol table gives to its own addresses.
package struct SymbolNames {
    /// The layout of `nlist_64`.
    private enum Record {
        static let size = 16
        static let typeOffset = 4
        static let addressOffset = 8
        /// The bits of the type that say whether the symbol is for a debugger, and where it is defined.
        static let kindMask: UInt8 = 0xEE
        static let definedInSection: UInt8 = 0x0E
        /// `N_EXT` and `N_PEXT`. Other images can use a symbol that has only the first.
        static let visibilityMask: UInt8 = 0x11
        static let external: UInt8 = 0x01
    }

    private static let noRecord: Int32 = -1
    private static let bytesPerStep = 256

    private let records: Bytes
    private let names: Bytes
    /// A chained hash table from addresses to records. A `Dictionary` takes ten times as long to fill.
    private var firstInBucket: [Int32] = [noRecord]
    private var nextInBucket: [Int32] = []
    private let work: Budget

    init(records: Bytes, names: Bytes, work: Budget) {
        self.records = records
        self.names = names
        self.work = work
        let count = records.count / Record.size
        guard work.spend(count) else { return }
        firstInBucket = Array(repeating: Self.noRecord, count: count + 1)
        nextInBucket = Array(repeating: Self.noRecord, count: count)
        for index in 0..<count {
            guard let address = address(ofRecord: index) else { continue }
            let bucket = bucket(of: address)
            nextInBucket[index] = firstInBucket[bucket]
            firstInBucket[bucket] = Int32(index)
        }
    }

    /// Nil also for the placeholders that `strip` and the outliner leave.
    package func name(at address: UInt64) -> Bytes? {
        guard let start = record(at: address).flatMap(startOfName), let name = names.slice(from: start).cString else {
            return nil
        }
        return name.isPlaceholder ? nil : name
    }

    package func isExported(_ address: UInt64) -> Bool {
        guard let index = record(at: address) else { return false }
        return records.byte(at: index * Record.size + Record.typeOffset) & Record.visibilityMask == Record.external
    }

    /// With `patterns`, it skips most names that match none of them, which is several times faster.
    package func forEach(mayMatch patterns: NamePatterns? = nil, _ body: (_ name: Bytes, _ address: UInt64) -> Void) {
        guard work.spend(nextInBucket.count) else { return }
        for index in nextInBucket.indices {
            guard let address = address(ofRecord: index), let start = startOfName(ofRecord: index),
                patterns?.mayMatch(nameAt: start, in: names) != false, let name = names.slice(from: start).cString
            else { continue }
            guard name.count < Self.bytesPerStep || work.spend(name.count / Self.bytesPerStep) else { return }
            body(name, address)
        }
    }

    /// Exported symbols come last in the table, and so win over local names for the same address.
    private func record(at address: UInt64) -> Int? {
        var index = firstInBucket[bucket(of: address)]
        while index != Self.noRecord, work.spend(1) {
            if self.address(ofRecord: Int(index)) == address { return Int(index) }
            index = nextInBucket[Int(index)]
        }
        return nil
    }

    private func bucket(of address: UInt64) -> Int { Int(address / 4 % UInt64(firstInBucket.count)) }

    private func address(ofRecord index: Int) -> UInt64? {
        let start = index * Record.size
        guard records.byte(at: start + Record.typeOffset) & Record.kindMask == Record.definedInSection else {
            return nil
        }
        return records.littleEndian(UInt64.self, at: start + Record.addressOffset)
    }

    /// After the leading underscore.
    private func startOfName(ofRecord index: Int) -> Int? {
        records.littleEndian(UInt32.self, at: index * Record.size).map { offset in
            Int(offset) + (names.byte(at: Int(offset)) == "_" ? 1 : 0)
        }
    }
}
