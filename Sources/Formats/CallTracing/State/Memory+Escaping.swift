/// What code that is not followed may do to the memory that it can reach.
extension Memory {
    /// The size of a variable is not known. Anything in its first bytes may change, as in a Swift string.
    private static let variableSize: UInt64 = 16
    /// Past that only what looks like a flag may, up to the size of a small structure, or of a block with its captures.
    private static let structureSize: UInt64 = 64
    private static let blockSize: UInt64 = 256
    /// A flag or a count is below this, and an address is not.
    private static let smallNumberLimit: UInt64 = 0x1000
    private static let maxPointersFollowed = 16
    private static let maxEscaped = 4

    /// For a pointer that is stored in a place that is not known.
    mutating func noteEscape(of pointer: Value) {
        guard case .local(let address) = pointer, address < Self.stackLimit || isBlock(at: address),
            escaped.count < Self.maxEscaped, !escaped.contains(address)
        else { return }
        escaped.append(address)
    }

    /// Forgets what a call can change through these pointers, through those that have escaped, and in the image's
    /// variables. Returns how many cells it looked at.
    mutating func forgetWhatChanges(through pointers: [Value]) -> Int {
        var reached = escaped
        for case .local(let address) in pointers where address < Self.end && !reached.contains(address) {
            reached.append(address)
        }

        var visited = forgetFlags(in: 0..<Self.heapStart)
        var next = 0
        while next < reached.count {
            let start = reached[next]
            let extent = extent(from: start)
            let own = start < Self.stackLimit ? extent : start..<start + Self.variableSize
            for index in indices(touching: isBlock(at: start) ? extent : own)
            where reached.count < Self.maxPointersFollowed {
                guard case .local(let address) = cells[index].value, address < Self.end, !reached.contains(address)
                else { continue }
                reached.append(address)
            }
            visited += forgetFlags(in: extent)
            keepLowerPartOfNumber(before: start)
            forgetValues(in: own)
            next += 1
        }
        if visited > 0 { cells.removeAll { cell in cell.value == .unknown && cell.address >= Self.heapStart } }
        return visited + next + cells.count / Self.maxPointersFollowed
    }

    /// Returns how many cells lie there.
    private mutating func forgetFlags(in addresses: Range<UInt64>) -> Int {
        let touched = indices(touching: addresses)
        for index in touched where cells[index].address >= addresses.lowerBound {
            switch cells[index].value {
            case .number(..<Self.smallNumberLimit), .either, .replaceableToken: cells[index].value = .unknown
            default: break
            }
        }
        return touched.count
    }

    private mutating func forgetValues(in addresses: Range<UInt64>) {
        for index in indices(touching: addresses) {
            switch cells[index].value {
            case .number, .text, .boxed: cells[index].value = .unknown
            default: break
            }
        }
    }

    private func extent(from address: UInt64) -> Range<UInt64> {
        guard address >= Self.stackLimit else {
            let objectStart = address - address % Self.objectSize
            return objectStart..<objectStart + Self.objectSize
        }
        return address..<address + (isBlock(at: address) ? Self.blockSize : Self.structureSize)
    }

    /// A block on the stack starts with its class, which is imported.
    private func isBlock(at address: UInt64) -> Bool {
        guard case .imported = value(at: address, size: MemoryLayout<UInt64>.size) else { return false }
        return true
    }
}
