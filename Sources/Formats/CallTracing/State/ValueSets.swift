import ARM64

/// The join operation of the value lattice. The join of different values is the set of them, up to a size limit that
/// keeps the lattice finite. A set is complete unless one of its members is unknown.
struct ValueSets {
    private static let maxMembers = 8

    private var sets: [[Value]] = []
    private var indexBySet: [[Value]: Int32] = [:]

    /// The possible values. Anything but a set has only itself.
    func members(of value: Value) -> [Value] {
        guard case .oneOf(let index, let bits) = value else { return [value] }
        return sets[Int(index)].map { member in member.masked(by: .lowBits(Int(bits))) }
    }

    mutating func join(_ left: Value, _ right: Value) -> Value {
        guard left != right else { return left }
        guard left != .unknown else { return .unknown }
        var joined = members(of: left)
        let known = joined.count
        for member in members(of: right) where !joined.contains(member) { joined.append(member) }
        guard joined.count > known else { return left }
        guard joined.count <= Self.maxMembers else { return .unknown }

        let index = indexBySet[joined] ?? Int32(sets.count)
        if index == sets.count {
            indexBySet[joined] = index
            sets.append(joined)
        }
        return .oneOf(index, bits: UInt8(UInt64.bitWidth))
    }
}
