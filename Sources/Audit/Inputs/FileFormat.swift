import CheckedBytes
import MachOFormat
import Support
import Unpacker

/// What a file is, by its content.
enum FileFormat {
    case zip(ZipArchive)
    case machO
    /// Anything else, which is then tried as a plist.
    case other

    /// The magic bytes of an unsupported format, and the error message for it.
    private struct Signature {
        var offset = 0
        let bytes: [UInt8]
        let message: String
    }

    private static let headSize = 512
    private static let diskImageTrailerSize = 512
    private static let unpackTarball = "unpack it with `tar -xf`, and audit the folder"
    private static let signatures = [
        Signature(offset: 257, bytes: Array("ustar\0".utf8), message: "it is a tarball; \(unpackTarball)"),
        Signature(offset: 257, bytes: Array("ustar  \0".utf8), message: "it is a tarball; \(unpackTarball)"),
        compressed([0x1F, 0x8B], by: "gzip"),
        compressed(Array("BZh".utf8), by: "bzip2"),
        compressed([0xFD, 0x37, 0x7A, 0x58, 0x5A, 0x00], by: "xz"),
        compressed([0x28, 0xB5, 0x2F, 0xFD], by: "zstd"),
        Signature(bytes: Array("xar!".utf8), message: "it is \(AppSubstitute.installer.advice)"),
        Signature(bytes: [0x37, 0x7A, 0xBC, 0xAF], message: "it is a 7-Zip archive; unpack it, and audit the folder"),
        Signature(bytes: Array("Rar!".utf8), message: "it is a RAR archive; unpack it, and audit the folder"),
        Signature(bytes: Array("AA01".utf8), message: "it is an Apple Archive; unpack it with `aa extract`"),
        Signature(
            bytes: Array("!<arch>\ndebian".utf8), message: "it is a Debian package; unpack it with `dpkg-deb -x`"),
        Signature(bytes: Array("!<arch>".utf8), message: "it is a static library; audit the app that links it"),
        Signature(bytes: Array("\u{7F}ELF".utf8), message: "it is code for Android or Linux; audit the iOS build"),
        Signature(
            bytes: Array("version https://git-lfs".utf8),
            message: "it is a Git LFS pointer, not a zip or a plist; run `git lfs pull`"),
    ]

    /// Throws for a format that is recognised but unsupported.
    init(of source: Source) throws(InputError) {
        guard source.size > 0 else { throw InputError("the file is empty") }
        let head = try source.bytes(at: 0, count: Self.headSize)
        // Check these first: a zip may have bytes in front of it, so a tarball that ends with an .ipa would be mistaken
        // for that .ipa alone.
        try Self.refuseKnownFormats(source, head: head)

        guard MachOFile.isMachO(head) else {
            self = try ZipArchive(source).map(Self.zip) ?? .other
            return
        }
        // A program may carry a zip of its resources, or be the stub that unpacks an app.
        if let zip = try? ZipArchive(source), !BundleLayout(zip.listing).folders.isEmpty {
            self = .zip(zip)
        } else {
            self = .machO
        }
    }

    private static func refuseKnownFormats(_ source: Source, head: Bytes) throws(InputError) {
        guard !head.starts(with: "PK\u{3}\u{4}") else { return }
        let trailer = try source.bytes(at: source.size - diskImageTrailerSize, count: diskImageTrailerSize)
        if trailer.starts(with: "koly") { throw InputError("it is \(AppSubstitute.diskImage.advice)") }
        for signature in signatures where head.dropFirst(signature.offset).starts(with: signature.bytes) {
            throw InputError(signature.message)
        }
    }

    private static func compressed(_ bytes: [UInt8], by program: String) -> Signature {
        Signature(
            bytes: bytes,
            message: "it is a tarball or another file compressed with \(program); unpack it with `tar -xf` or "
                + "`\(program) -d`, and audit what it holds")
    }
}
