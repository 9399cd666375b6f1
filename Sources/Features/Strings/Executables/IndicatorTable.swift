import CheckedBytes

/// Matches the names of symbols or of selectors against those that are signs.
struct IndicatorTable: Sendable {
    /// The names that show a sign. Its text must be at least four bytes long.
    enum Pattern {
        case exact(StaticString)
        case prefix(StaticString)

        var text: StaticString {
            switch self {
            case .exact(let text), .prefix(let text): text
            }
        }

        func matches(name: Range<Int>, in bytes: Bytes) -> Bool {
            switch self {
            case .exact(let text):
                name.count == text.utf8CodeUnitCount && bytes.matches(text, at: name.lowerBound)
            case .prefix(let text):
                name.count >= text.utf8CodeUnitCount && bytes.matches(text, at: name.lowerBound)
            }
        }
    }

    private struct Row {
        let pattern: Pattern
        let indicator: APIIndicator
    }

    private static let bucketBits = 8
    /// 2³² divided by the golden ratio. Multiplying by it spreads similar words over the high bits.
    private static let hashMultiplier: UInt32 = 0x9E37_79B1

    /// The rows by a hash of their first four bytes. Most buckets are empty, which turns most names away at once.
    private var buckets = [[Row]](repeating: [], count: 1 << bucketBits)

    init(_ patternsByIndicator: KeyValuePairs<APIIndicator, [Pattern]>) {
        for (indicator, patterns) in patternsByIndicator {
            for pattern in patterns {
                let bucket = Self.bucket(ofNameAt: 0, in: Bytes(literal: pattern.text))
                buckets[bucket].append(Row(pattern: pattern, indicator: indicator))
            }
        }
    }

    func indicator(ofName name: Range<Int>, in bytes: Bytes) -> APIIndicator? {
        let bucket = Self.bucket(ofNameAt: name.lowerBound, in: bytes)
        // Asking first spares retaining the bucket, for nearly every name.
        guard !buckets[bucket].isEmpty else { return nil }
        return buckets[bucket].first { row in row.pattern.matches(name: name, in: bytes) }?.indicator
    }

    private static func bucket(ofNameAt offset: Int, in bytes: Bytes) -> Int {
        let firstBytes = bytes.littleEndian(UInt32.self, at: offset) ?? 0
        return Int((firstBytes &* hashMultiplier) >> (UInt32.bitWidth - bucketBits))
    }
}
