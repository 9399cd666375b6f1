import CheckedBytes
import Support

/// Detects FairPlay ciphertext by sampling. A failed dump clears `cryptid`, or removes the encryption load command, but
/// leaves the ciphertext in place.
extension MachOImage {
    /// A page is encrypted whole or not at all, and a sample that is aligned to this size lies within one.
    private static let sampleSize = Int.kibibyte
    private static let codeSamples = 8
    private static let stringSamples = 16
    private static let stringSections = 4
    private static let tailSize = 64
    /// A file of up to this size costs little to unpack a second time.
    private static let smallFileSize = 4 * Int.mebibyte

    /// Whether some of the image is FairPlay-encrypted, even if its load commands deny it. In a large stream only the
    /// code is sampled: it comes first, so the string search can follow in the same pass.
    package func holdsCiphertext(in reader: ByteReader) throws(InputError) -> Bool {
        if encrypted != nil { return true }
        if try codeLooksRandom(in: reader) { return true }
        guard !reader.isStream || reader.size <= Self.smallFileSize else { return false }

        var hasPlainText = false
        for section in sections.filter(\.holdsCStrings).prefix(Self.stringSections) where !section.range.isEmpty {
            if try stringsLookRandom(in: section, of: reader) { return true }
            let tail = try reader.bytes(in: section.range.suffix(Self.tailSize))
            if String(validating: tail, as: UTF8.self) != nil {
                hasPlainText = true
            } else if tail.last != 0 {
                // The linker ends every string with a NUL, including the last, so this must be ciphertext.
                return true
            }
        }
        if hasPlainText { return false }
        return try isRandomFromEndToEnd(in: reader)
    }

    /// At least three quarters of the samples must look random, since assembly code keeps tables of random-looking
    /// constants between its functions.
    private func codeLooksRandom(in reader: ByteReader) throws(InputError) -> Bool {
        guard let code = section(named: "__text") else { return false }
        let offsets = sampleOffsets(in: code.range.clamped(to: encryptable ?? slice), count: Self.codeSamples)
        var plainCount = 0
        for offset in offsets {
            if try !reader.bytes(at: offset, count: Self.sampleSize).looksRandom { plainCount += 1 }
            if 4 * plainCount > offsets.count { return false }
        }
        return !offsets.isEmpty
    }

    /// One sample suffices here, so a dump that missed only some pages is caught too.
    private func stringsLookRandom(in section: Section, of reader: ByteReader) throws(InputError) -> Bool {
        for offset in sampleOffsets(in: section.range, count: Self.stringSamples) {
            let sample = try reader.bytes(at: offset, count: Self.sampleSize)
            // A sample without a NUL may be one long literal of binary data.
            if sample.looksRandom, sample.contains(0) { return true }
        }
        return false
    }

    /// For an image whose sections are too short to sample.
    private func isRandomFromEndToEnd(in reader: ByteReader) throws(InputError) -> Bool {
        guard let encryptable else { return false }
        let offsets = sampleOffsets(in: encryptable, count: Self.codeSamples)
        for offset in offsets {
            guard try reader.bytes(at: offset, count: Self.sampleSize).looksRandom else { return false }
        }
        return !offsets.isEmpty
    }

    /// Aligned samples that lie wholly in the range, spread evenly from its start to its end.
    private func sampleOffsets(in range: Range<Int>, count: Int) -> [Int] {
        let first = (range.lowerBound - slice.lowerBound + Self.sampleSize - 1) / Self.sampleSize
        let available = (range.upperBound - slice.lowerBound) / Self.sampleSize - first
        guard available > 0 else { return [] }
        let taken = min(count, available)
        return (0..<taken).map { index in
            let block = first + index * (available - 1) / max(taken - 1, 1)
            return slice.lowerBound + block * Self.sampleSize
        }
    }
}

extension Bytes {
    /// A KiB of ciphertext has about 251 distinct byte values, each about 4 times. Code and text repeat some values far
    /// more often.
    private static let minRandomValues = 235
    private static let maxRandomRepeats: UInt8 = 20

    /// Whether a sample of one KiB looks like ciphertext.
    fileprivate var looksRandom: Bool {
        var counts = [UInt8](repeating: 0, count: Int(UInt8.max) + 1)
        for byte in self {
            counts[Int(byte)] += 1
            if counts[Int(byte)] > Self.maxRandomRepeats { return false }
        }
        return counts.count { count in count > 0 } >= Self.minRandomValues
    }
}
