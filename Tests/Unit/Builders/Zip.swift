import CDeflate

struct ZipMember {
    var name: [UInt8]
    var content: [UInt8]
    var method = 8
    var flags = 0
    /// Overrides for members that lie, or that another compressor wrote.
    var compressed: [UInt8]?
    var declaredSize: Int?
    var localName: [UInt8]?
    var mode = 0o100644

    init(_ name: String, _ content: [UInt8]) {
        self.name = Array(name.utf8)
        self.content = content
    }

    init(_ name: String, text: String) {
        self.init(name, Array(text.utf8))
    }

    func with(_ change: (inout ZipMember) -> Void) -> ZipMember {
        var copy = self
        change(&copy)
        return copy
    }

    fileprivate var data: [UInt8] {
        guard compressed == nil, method == 8 else { return compressed ?? content }
        let compressor = libdeflate_alloc_compressor(1)
        defer { libdeflate_free_compressor(compressor) }
        var output = [UInt8](repeating: 0, count: content.count + content.count / 100 + 100)
        let count = libdeflate_deflate_compress(compressor, content, content.count, &output, output.count)
        return Array(output[..<count])
    }
}

func zipped(_ members: [ZipMember], zip64: Bool = false, comment: [UInt8] = []) -> [UInt8] {
    var (body, directory) = ([UInt8](), [UInt8]())
    for member in members {
        let (data, size) = (member.data, member.declaredSize ?? member.content.count)
        let crc = Int(libdeflate_crc32(0, member.content, member.content.count))
        let common = [little(20, 2), little(member.flags, 2), little(member.method, 2), little(0, 4), little(crc, 4)]
            .flatMap { $0 }
        let extra =
            zip64
            ? [little(1, 2), little(24, 2), little(size, 8), little(data.count, 8), little(body.count, 8)].flatMap {
                $0
            } : []
        directory += [
            little(0x0201_4B50, 4), [20, 3], common, little(zip64 ? -1 : data.count, 4), little(zip64 ? -1 : size, 4),
            little(member.name.count, 2), little(extra.count, 2), little(0, 8), little(member.mode, 2),
            little(zip64 ? -1 : body.count, 4), member.name, extra,
        ].joined()
        let name = member.localName ?? member.name
        body += [
            little(0x0403_4B50, 4), common, little(data.count, 4), little(size, 4), little(name.count, 4), name, data,
        ].joined()
    }
    let end64 = [
        little(0x0606_4B50, 4), little(44, 8), little(0, 12), little(members.count, 8), little(members.count, 8),
        little(directory.count, 8), little(body.count, 8), little(0x0706_4B50, 8),
        little(body.count + directory.count, 8), little(1, 4),
    ]
    let count = little(zip64 ? -1 : members.count, 2)
    let end = [
        little(0x0605_4B50, 8), count, count, little(directory.count, 4), little(body.count, 4),
        little(comment.count, 2), comment,
    ]
    return body + directory + ((zip64 ? end64 : []) + end).joined()
}
