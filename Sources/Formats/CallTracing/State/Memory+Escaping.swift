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

    /// Forgets the constants in globals and in abstract objects, which any call may change. An object that the path
    /// stored there is assumed to stay, so that code can make an object, store it and then configure it.
    mutating func forgetSharedConstants(keepingStrings: Bool) {
        if !fields.isEmpty { fields.removeAll { field in field.value.object == nil } }
        guard cells.first.map({ cell in cell.address < Self.heapStart }) == true else { return }
        if keepingStrings {
            _ = forgetFlags(in: 0..<Self.heapStart)
        } else {
            cells.removeAll { cell in cell.address < Self.heapStart && cell.value.object == nil }
        }
    }

    /// Forgets what a call can change through these pointers, and through those that have escaped.
    /// Returns how many cells it looked at.
    mutating func forgetWhatChanges(through pointers: [Value]) -> Int {
        var reached = escaped
        for case .local(let address) in pointers where Self.isChangeable(address) && !reached.contains(address) {
            reached.append(address)
        }
        var visited = 0
        var next = 0
        while next < reached.count {
            let start = reached[next]
            let extent = extent(from: start)
            let variable = start..<start + Self.variableSize
            let holdingPointers = start < Self.stackLimit || isBlock(at: start) ? extent : variable
            for index in indices(touching: holdingPointers) where reached.count < Self.maxPointersFollowed {
                guard case .local(let address) = cells[index].value, Self.isChangeable(address),
                    !reached.contains(address)
                else { continue }
                reached.append(address)
            }
            splitNumber(at: start)
            visited += forgetFlags(in: extent)
            forgetValues(in: start < Self.stackLimit ? extent : variable)
            next += 1
        }
        if visited > 0 { cells.removeAll { cell in cell.value == .unknown && cell.address >= Self.heapStart } }
        return visited + next + cells.count / Self.maxPointersFollowed
    }

    /// Whether one of the values, or something that they point to, passes the test.
    func reaches(from values: [Value], _ test: (Value) -> Bool) -> Bool {
        var pending = values
        var visited: [UInt64] = []
        while let value = pending.popLast() {
            if test(value) { return true }
            guard case .local(let address) = value, address < Self.end, visited.count < Self.maxPointersFollowed,
                !visited.contains(address)
            else { continue }
            visited.append(address)
            pending += cells[
                indices(touching: Self.isTaskFrame(address) ? allocation(at: address) : extent(from: address))
            ].map(
                \.value)
        }
        return false
    }

    private static func isTaskFrame(_ address: UInt64) -> Bool {
        address >= callerFramesStart && address.isMultiple(of: objectSize)
    }

    /// An `async` function leaves the header of its own frame, and the frames of its callers, as they are.
    private static func isChangeable(_ address: UInt64) -> Bool { address < end && !isTaskFrame(address) }

    /// Returns how many cells lie there.
    private mutating func forgetFlags(in addresses: Range<UInt64>) -> Int {
        let touched = indices(touching: addresses)
        for index in touched where cells[index].address >= addresses.lowerBound {
            switch cells[index].value {
            case .number(..<Self.smallNumberLimit), .either, .replaceableToken, .oneOf: cells[index].value = .unknown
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
        guard address >= Self.stackLimit else { return allocation(at: address) }
        return address..<address + (isBlock(at: address) ? Self.blockSize : Self.structureSize)
    }

    private func allocation(at address: UInt64) -> Range<UInt64> {
        let start = address - address % Self.objectSize
        return start..<start + Self.objectSize
    }

    /// A block on the stack starts with its class, which is imported.
    private func isBlock(at address: UInt64) -> Bool {
        guard case .imported = value(at: address, size: MemoryLayout<UInt64>.size) else { return false }
        return true
    }
}
