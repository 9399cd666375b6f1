import Support

/// Decodes one alphabet under finite state entropy coding.
///
/// The coder is always in one of the table's states. The state gives a symbol, and says how many bits of the payload
/// to take in order to find the next state. A frequent symbol has many states, and these take few bits.
struct StateTable {
    /// What one state means.
    private struct Row {
        /// The lowest value of the symbol, to which the extra bits are added.
        let baseValue: Int
        let extraBitCount: Int
        /// The lowest state that can follow, to which the state bits are added.
        let baseState: Int
        let stateBitCount: Int
    }

    private var rows: [Row] = []

    /// `frequencies` says how many states each symbol of the alphabet has.
    init(_ alphabet: Alphabet, frequencies: ArraySlice<Int>) throws(InputError) {
        let stateCount = alphabet.stateCount
        guard frequencies.reduce(0, +) <= stateCount else { throw .damaged("a table has too many states") }
        rows.reserveCapacity(stateCount)

        var baseValue = 0
        for (frequency, extraBitCount) in zip(frequencies, alphabet.extraBits) {
            // The symbol's states are ranked from `frequency` up. Each rank is doubled until it lies in
            // `stateCount..<2 * stateCount`, and each doubling leaves one bit for the payload to fill.
            for rank in frequency..<2 * frequency {
                let doublings = rank.leadingZeroBitCount - stateCount.leadingZeroBitCount
                let baseState = (rank << doublings) - stateCount
                let row = Row(
                    baseValue: baseValue, extraBitCount: extraBitCount, baseState: baseState, stateBitCount: doublings)
                rows.append(row)
            }
            baseValue += 1 << extraBitCount
        }
    }

    /// Returns the value that `state` encodes, and advances `state`.
    func decode(state: inout Int, from payload: inout BackwardBits) throws(InputError) -> Int {
        guard state < rows.count else { throw .damaged("a state is not in its table") }
        let row = rows[state]
        let field = try payload.take(row.stateBitCount + row.extraBitCount)
        state = row.baseState + field.bits(from: row.extraBitCount, count: row.stateBitCount)
        return row.baseValue + field.bits(from: 0, count: row.extraBitCount)
    }
}
