import CheckedBytes

extension Bytes {
    /// The bytes with each `%XX` decoded. Any other percent sign is kept, since apps hold templates such as `%@`.
    package var percentDecoded: Bytes {
        guard contains("%") else { return self }
        var decoded: [UInt8] = []
        var offset = 0
        while offset < count {
            if self[offset] == "%", let high = byte(at: offset + 1).hexValue, let low = byte(at: offset + 2).hexValue {
                decoded.append(high << 4 | low)
                offset += "%XX".utf8.count
            } else {
                decoded.append(self[offset])
                offset += 1
            }
        }
        return Bytes(decoded)
    }
}
