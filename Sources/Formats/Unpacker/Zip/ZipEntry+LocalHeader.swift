import CheckedBytes

extension ZipEntry {
    /// A local header built from the central directory record, for libarchive to decode the member with. It is always
    /// Zip64, so that one layout fits every size.
    var localHeader: Bytes {
        let name = "m".utf8
        let zip64ValuesSize = 16
        let extraSize = 4 + zip64ValuesSize

        var header = Array(Bytes(literal: ZipFormat.LocalHeader.signature))
        header.reserveCapacity(ZipFormat.LocalHeader.size + name.count + extraSize)
        header.append(ZipFormat.Zip64Extra.neededVersion, width: 2)
        header.append(0, width: 2)  // No flags.
        header.append(method.number, width: 2)
        header.append(0, width: 4)  // No time or date.
        header.append(Int(crc), width: 4)
        header.append(ZipFormat.Zip64Extra.placeholder, width: 4)  // The compressed size.
        header.append(ZipFormat.Zip64Extra.placeholder, width: 4)  // The unpacked size.
        header.append(name.count, width: 2)
        header.append(extraSize, width: 2)
        header.append(contentsOf: name)

        header.append(ZipFormat.Zip64Extra.identifier, width: 2)
        header.append(zip64ValuesSize, width: 2)
        header.append(size, width: 8)
        header.append(compressedSize, width: 8)
        return Bytes(header)
    }
}

extension [UInt8] {
    /// Appends a little-endian number of `width` bytes.
    fileprivate mutating func append(_ number: Int, width: Int) {
        for index in 0..<width {
            append(UInt8(truncatingIfNeeded: number >> (index * UInt8.bitWidth)))
        }
    }
}
