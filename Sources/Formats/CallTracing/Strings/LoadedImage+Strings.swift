import CheckedBytes
import LoadedCode
import MachOFormat
import Support

extension LoadedImage {
    /// The layout of a constant `CFString`.
    private enum CFString {
        static let section = "__cfstring"
        static let size = 32
        static let pointerOffset: UInt64 = 16
    }

    /// The layout of `NSConstantDictionary`.
    enum DictionaryLiteral {
        static let section = "__objc_dictobj"
        static let size = 40
        static let countOffset: UInt64 = 16
        static let keysOffset: UInt64 = 24
        static let valuesOffset: UInt64 = 32
    }

    /// Where a variable can be given a string as its first value.
    private static let sectionsOfVariables = ["__data", "__const"]
    private static let sectionsOfLiterals = ["__cstring", "__oslogstring"]
    private static let slotsPerStep = 2
    private static let bytesPerStep = 128
    private static let stepsPerString = 16

    /// The content of a C string or of a constant `CFString`.
    func string(at address: UInt64) -> Bytes? {
        guard let index = space.indexOfRegion(containing: address) else { return nil }
        let section = space.regions[index].section
        if section.name == CFString.section { return content(ofCFStringAt: address) }
        return section.holdsCStrings ? space.cString(at: address) : nil
    }

    /// Nil for one in UTF-16.
    private func content(ofCFStringAt address: UInt64) -> Bytes? {
        guard let characters = pointer(at: address &+ CFString.pointerOffset),
            let index = space.indexOfRegion(containing: characters), space.regions[index].section.holdsCStrings
        else { return nil }
        return space.cString(at: characters)
    }

    /// The addresses of the C strings that pass the test.
    package func cStrings(where passes: (Bytes) -> Bool) -> Set<UInt64> {
        var found: Set<UInt64> = []
        for region in space.regions(named: "__cstring") where work.spend(region.bytes.count / Self.bytesPerStep) {
            var start = 0
            while let end = region.bytes.firstIndex(of: 0, from: start) {
                if end > start, passes(region.bytes.slice(from: start, to: end)), work.spend(Self.stepsPerString) {
                    found.insert(region.start + UInt64(start))
                }
                start = end + 1
            }
        }
        return found
    }

    /// The addresses of the C strings and the log formats that have one of the lower-case parts, in any case.
    package func cStrings(containingAnyOf parts: [Bytes]) -> Set<UInt64> {
        var found: Set<UInt64> = []
        for region in Self.sectionsOfLiterals.flatMap(space.regions) where !parts.isEmpty {
            guard work.spend(region.bytes.count / Self.bytesPerStep) else { break }
            let text = region.bytes.lowercased
            for part in parts {
                var offset = 0
                while let hit = text.firstIndex(of: part, from: offset), work.spend(Self.stepsPerString) {
                    let before = text.slice(from: offset, to: hit).lastIndex(of: "\0")
                    found.insert(region.start + UInt64(offset + (before ?? -1) + 1))
                    offset = (text.firstIndex(of: 0, from: hit) ?? text.count) + 1
                }
            }
        }
        return found
    }

    /// Every address by which code can reach one of the C strings: its own, the one that Swift uses, that of a
    /// `CFString`, and that of a variable or a dictionary literal which holds any of these. Each is mapped to its string.
    package func addresses(leadingTo strings: Set<UInt64>) -> [UInt64: UInt64] {
        guard !strings.isEmpty else { return [:] }

        var objects = strings.keyed(by: \.self)
        for region in space.regions(named: CFString.section) {
            for address in stride(from: region.start, to: region.addresses.upperBound, by: CFString.size) {
                guard let characters = pointer(at: address + CFString.pointerOffset) else { continue }
                if strings.contains(characters) { objects[address] = characters }
            }
        }
        let biased = strings.sorted().map { address in (address &- SwiftString.bias, address) }
        return objects.merging(biased + variables(holding: objects) + dictionaries(withKeyAmong: objects)) { own, _ in
            own
        }
    }

    private func dictionaries(withKeyAmong strings: [UInt64: UInt64]) -> [(UInt64, UInt64)] {
        space.regions(named: DictionaryLiteral.section).flatMap { region in
            stride(from: region.start, to: region.addresses.upperBound, by: DictionaryLiteral.size).compactMap {
                address in
                guard let count = pointer(at: address + DictionaryLiteral.countOffset),
                    let keys = pointer(at: address + DictionaryLiteral.keysOffset)
                else { return nil }
                for index in 0..<min(count, UInt64(AbstractDictionary.maxEntries)) where work.spend(1) {
                    let key = pointer(at: keys &+ index * UInt64(Self.pointerSize))
                    if let string = key.flatMap({ key in strings[key] }) { return (address, string) }
                }
                return nil
            }
        }
    }

    private func variables(holding objects: [UInt64: UInt64]) -> [(UInt64, UInt64)] {
        let span = (objects.keys.min() ?? 0)...(objects.keys.max() ?? 0)
        // Every format of fixups stores the offset within a page as it is, which rules out most slots at once.
        var isWantedOffset = [Bool](repeating: false, count: 0x1000)
        for address in objects.keys {
            isWantedOffset[Int(address & 0xFFF)] = true
            isWantedOffset[Int((address &- SwiftString.bias) & 0xFFF)] = true
        }
        var found: [(UInt64, UInt64)] = []
        for region in Self.sectionsOfVariables.flatMap(space.regions) where region.section.segment != "__TEXT" {
            guard work.spend(region.bytes.count / Self.pointerSize / Self.slotsPerStep) else { break }
            for slot in stride(from: region.start, to: region.addresses.upperBound, by: Self.pointerSize) {
                let low = region.bytes.littleEndian(UInt16.self, at: Int(slot - region.start)) ?? 0
                guard isWantedOffset[Int(low & 0xFFF)], let stored = pointer(at: slot) else { continue }
                let target = SwiftString.address(inSecondWord: stored) ?? stored
                guard span.contains(target), let string = objects[target] else { continue }
                found.append((slot, string))
                // Code reaches a Swift string by its first word.
                if target != stored { found.append((slot &- UInt64(Self.pointerSize), string)) }
            }
        }
        return found
    }
}
