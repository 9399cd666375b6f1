import CheckedBytes
import Support

/// Builds a `MachOImage` from the header and the load commands of a slice.
struct ImageReader {
    private static let headerSize32 = 28
    private static let headerSize64 = 32
    private static let commandsLimit = 16 * Int.mebibyte

    let magic: Magic
    let bounds: SliceBounds
    var image: MachOImage

    static func image(in slice: Range<Int>, of reader: ByteReader) throws(InputError) -> MachOImage {
        let head = try reader.bytes(in: slice.prefix(headerSize64))
        guard let magic = Magic(head), !magic.isFat else { throw InputError("a slice is not a Mach-O") }
        let header = try readHeader(head, magic: magic)
        try checkLimit(commandsSize: header.commandsSize)

        let bounds = SliceBounds(slice: slice)
        let headerSize = magic.is64Bit ? headerSize64 : headerSize32
        let commands = try bounds.range(offset: headerSize, size: header.commandsSize)
        let image = MachOImage(slice: slice, header: header, headerEnd: commands.upperBound)

        var imageReader = ImageReader(magic: magic, bounds: bounds, image: image)
        try imageReader.readCommands(try reader.bytes(in: commands), at: commands.lowerBound)
        return imageReader.image
    }

    static func checkLimit(commandsSize: Int) throws(InputError) {
        guard commandsSize > commandsLimit else { return }
        throw InputError("its load commands are over the limit of \(commandsLimit / .mebibyte) MiB")
    }

    private static func readHeader(_ head: Bytes, magic: Magic) throws(InputError) -> MachOImage.Header {
        var fields = FieldReader(head, at: Magic.size, magic: magic)
        let cpuType = MachOImage.CPUType(rawValue: try fields.word())
        let cpuSubtype = MachOImage.CPUSubtype(field: try fields.word())
        let fileType = MachOImage.FileType(rawValue: try fields.word())
        let commandCount = try fields.number()
        let commandsSize = try fields.number()
        // A slice that ends before its flags has no room for load commands either, so the check of those reports the
        // error.
        let flags = MachOImage.HeaderFlags(rawValue: (try? fields.word()) ?? 0)
        return MachOImage.Header(
            is64Bit: magic.is64Bit, isBigEndian: magic.isBigEndian, cpuType: cpuType, cpuSubtype: cpuSubtype,
            fileType: fileType, flags: flags, commandCount: commandCount, commandsSize: commandsSize)
    }

    /// `start` is the offset of the commands in the file.
    private mutating func readCommands(_ commands: Bytes, at start: Int) throws(InputError) {
        let prefixSize = MachOImage.LoadCommand.prefixSize
        image.loadCommands.reserveCapacity(min(image.header.commandCount, commands.count / prefixSize))

        var remaining = FieldReader(commands, magic: magic)
        var offset = start
        for _ in 0..<image.header.commandCount {
            var prefix = remaining
            let kind = MachOImage.LoadCommandKind(field: try prefix.word())
            let size = try prefix.word()
            guard size >= prefixSize else { throw InputError("a load command has no length") }

            try readCommand(try remaining.take(Int(size)), of: kind)
            image.loadCommands.append(MachOImage.LoadCommand(kind: kind, size: size, offset: offset))
            offset += Int(size)
        }
    }

    private mutating func readCommand(_ command: Bytes, of kind: MachOImage.LoadCommandKind) throws(InputError) {
        var fields = FieldReader(command, at: MachOImage.LoadCommand.prefixSize, magic: magic)
        switch kind {
        case .segment, .segment64:
            fields = fields.withWidth(is64Bit: kind == .segment64)
            try readSegment(&fields)
        case .encryptionInfo, .encryptionInfo64:
            try readEncryption(&fields)
        case .uuid:
            image.uuid = Bytes(command.dropFirst(MachOImage.LoadCommand.prefixSize).prefix(16))
        case .buildVersion:
            let platform = try fields.number()
            try readVersions(&fields, platform: platform)
        case .minimumMacOS:
            try readVersions(&fields, platform: MachOImage.BuildPlatform.macOS.rawValue)
        case .minimumIOS:
            try readVersions(&fields, platform: MachOImage.BuildPlatform.iOS.rawValue)
        case .minimumTVOS:
            try readVersions(&fields, platform: MachOImage.BuildPlatform.tvOS.rawValue)
        case .minimumWatchOS:
            try readVersions(&fields, platform: MachOImage.BuildPlatform.watchOS.rawValue)
        case .loadLibrary, .loadWeakLibrary, .reexportLibrary, .lazyLoadLibrary, .loadUpwardLibrary:
            let nameOffset = try fields.number()
            let name = FieldReader.text(command.slice(from: nameOffset))
            image.libraries.append(name)
            if kind != .loadWeakLibrary { image.requiredLibraries.append(name) }
        default:
            try readTables(&fields, of: kind)
        }
    }

    private mutating func readEncryption(_ fields: inout FieldReader) throws(InputError) {
        let hidden = try bounds.readRange(&fields)
        // `cryptid`: the linker writes 0, and the App Store sets it when it encrypts the app.
        let encryptionSystem = try fields.word()
        guard !hidden.isEmpty else { return }
        image.encryptable = hidden
        if encryptionSystem != 0 { image.encrypted = hidden }
    }

    private mutating func readVersions(_ fields: inout FieldReader, platform: Int) throws(InputError) {
        let minimumOS = try fields.number()
        let sdk = try fields.number()
        guard image.build == nil else { return }
        image.build = MachOImage.Build(platform: platform, minimumOS: minimumOS, sdk: sdk)
    }
}
