/// A Mach-O with string sections and symbol names, and no runnable code.
struct Executable {
    var strings: [String] = []
    var symbols: [String] = []
    var selectors: [String] = []
    var wide: [String] = []
    var constants: [UInt8] = []
    var code: [UInt8] = [0, 0, 0, 0]
    var libraries: [String] = []
    var sdk = 18
    var platform = 2
    var is64Bit = true
    var isEncrypted = false

    var bytes: [UInt8] {
        func terminated(_ texts: [String]) -> [UInt8] { texts.flatMap { Array($0.utf8) + [0] } }
        func padded(_ name: String, _ count: Int = 16) -> [UInt8] {
            Array(name.utf8) + [UInt8](repeating: 0, count: count - name.utf8.count)
        }
        func command(_ kind: Int, _ fields: [[UInt8]]) -> [UInt8] {
            little(kind, 4) + little(fields.joined().count + 8, 4) + fields.joined()
        }
        let (width, start) = (is64Bit ? 8 : 4, 1024)
        let sections: [(String, [UInt8], Int)] = [
            ("__text", code, 0x8000_0400), ("__cstring", terminated(strings), 2),
            ("__objc_methname", terminated(selectors), 2),
            ("__ustring", wide.flatMap { $0.utf16.flatMap { little(Int($0), 2) } + [0, 0] }, 0),
            ("__const", constants, 0),
        ]
        var (body, headers) = ([UInt8](), [UInt8]())
        for (name, content, flags) in sections {
            headers += [
                padded(name), padded("__TEXT"), little(0, width), little(content.count, width),
                little(start + body.count, 4),
                little(0, 12), little(flags, 4), little(0, is64Bit ? 12 : 8),
            ].joined()
            body += content
        }
        let names = terminated([" "] + symbols)
        let segment = [
            padded("__TEXT"), little(0, 3 * width), little(start + body.count, width), little(0, 8),
            little(sections.count, 8), headers,
        ]
        let commands =
            [
                command(is64Bit ? 0x19 : 0x01, segment),
                command(0x02, [little(0, 8), little(start + body.count, 4), little(names.count, 4)]),
                command(0x2C, [little(start, 4), little(body.count, 4), little(isEncrypted ? 1 : 0, 8)]),
                sdk < 12
                    ? command(0x25, [little(sdk << 16, 4), little(sdk << 16, 4)])
                    : command(0x32, [little(platform, 4), little(0, 4), little(sdk << 16, 8)]),
            ] + libraries.map { command(0x0C, [little(24, 4), little(0, 12), padded($0, 48)]) }
        let header = [
            little(is64Bit ? 0xFEED_FACF : 0xFEED_FACE, 4), little(12, 8), little(2, 4), little(commands.count, 4),
            little(commands.joined().count, 4), little(0, width),
        ]
        let head = Array((header + commands).joined())
        return head + [UInt8](repeating: 0, count: start - head.count) + body + names
    }

    static func fat(_ slices: [Executable]) -> [UInt8] {
        var (header, body) = (big(0xCAFE_BABE, 4) + big(slices.count, 4), [UInt8]())
        for slice in slices.map(\.bytes) {
            header += big(12, 8) + big(256 + body.count, 4) + big(slice.count, 4) + big(0, 4)
            body += slice
        }
        return header + [UInt8](repeating: 0, count: 256 - header.count) + body
    }
}
