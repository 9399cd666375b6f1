import CheckedBytes
import Support

/// A Mach-O file. A thin one is a single image, and a fat one has a slice with an image for each processor.
package struct MachOFile: Sendable {
    /// The number of leading bytes needed to recognise a Mach-O file.
    package static let headSize = Magic.headSize

    /// The images in file order. Empty for a static library, whose slices are archives.
    package let images: [MachOImage]

    /// The bytes of a fat file's list of slices. Zero for a thin file.
    package let headerSize: Int

    /// Reads the header and the load commands of every slice, and nothing else.
    package init(_ reader: ByteReader) throws(InputError) {
        let head = try reader.bytes(at: 0, count: FatHeader.maxSize)
        let fatMagic = Magic(head).flatMap { magic in magic.isFat ? magic : nil }
        headerSize =
            try fatMagic.map { magic throws(InputError) in try FatHeader(head, magic: magic, fileSize: reader.size).size
            } ?? 0
        var images: [MachOImage] = []
        var commandsSize = 0
        try Self.forEachImage(in: reader) { image throws(InputError) in
            // All the images are in memory at once, so the limit for one image also applies to their total.
            commandsSize += image.header.commandsSize
            try ImageReader.checkLimit(commandsSize: commandsSize)
            images.append(image)
        }
        self.images = images
    }

    /// Whether it is the DWARF file of a dSYM, which holds no code.
    package var isDebugSymbols: Bool {
        !images.isEmpty && images.allSatisfy { image in image.header.fileType == .debugSymbols }
    }

    /// Whether a file that starts with these bytes is a Mach-O.
    package static func isMachO(_ head: Bytes) -> Bool {
        Magic(head) != nil
    }

    /// Whether a file that starts with these bytes is a fat Mach-O.
    package static func isFat(_ head: Bytes) -> Bool {
        Magic(head)?.isFat == true
    }

    /// Calls `body` for each image in file order, before the next is read. If `body` only reads forward within its
    /// slice, a stream needs just one pass over the whole file.
    package static func forEachImage(
        in reader: ByteReader, _ body: (MachOImage) throws(InputError) -> Void
    ) throws(InputError) {
        for slice in try slices(in: reader) {
            let head = try reader.bytes(at: slice.lowerBound, count: Magic.headSize)
            if Magic.isStaticLibrary(head) { continue }
            try body(try ImageReader.image(in: slice, of: reader))
        }
    }

    private static func slices(in reader: ByteReader) throws(InputError) -> [Range<Int>] {
        let head = try reader.bytes(at: 0, count: FatHeader.maxSize)
        if Magic.isStaticLibrary(head) { return [] }
        guard let magic = Magic(head) else { throw InputError("it is not a Mach-O executable") }
        guard magic.isFat else { return [0..<reader.size] }
        return try FatHeader(head, magic: magic, fileSize: reader.size).slices
    }
}
