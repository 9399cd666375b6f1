import CheckedBytes

extension FixedWidthInteger where Self: UnsignedInteger {
    /// Two lower-case digits for each byte of the type: "0a" for a `UInt8`, and "000a" for a `UInt16`.
    @inlinable package var paddedHexadecimal: String {
        let digits = String(self, radix: 16)
        let width = 2 * MemoryLayout<Self>.size
        return String(repeating: "0", count: width - digits.utf8.count) + digits
    }
}

extension Sequence<UInt8> {
    /// Two lower-case digits for each byte.
    @inlinable package var hexadecimal: String {
        let digits = Bytes(literal: "0123456789abcdef")
        var text: [UInt8] = []
        text.reserveCapacity(2 * underestimatedCount)
        for byte in self {
            text.append(digits[Int(byte >> 4)])
            text.append(digits[Int(byte & 0xF)])
        }
        return String(decoding: text, as: UTF8.self)
    }

    /// Writes `%XX` for each byte that `stays` rejects. The bytes that it accepts must be ASCII.
    package func percentEncoded(keeping stays: (UInt8) -> Bool) -> String {
        var text = ""
        for byte in self {
            if stays(byte) {
                text.unicodeScalars.append(Unicode.Scalar(byte))
            } else {
                text += "%" + byte.paddedHexadecimal.uppercased()
            }
        }
        return text
    }
}

extension Bytes {
    /// What the pairs of hexadecimal digits at the start stand for.
    package var hexDecodedPrefix: [UInt8] {
        var decoded: [UInt8] = []
        while let high = byte(at: 2 * decoded.count).hexValue, let low = byte(at: 2 * decoded.count + 1).hexValue {
            decoded.append(high << 4 | low)
        }
        return decoded
    }
}
