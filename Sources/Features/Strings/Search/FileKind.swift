import CheckedBytes

/// What a file's name suggests that it is. That is only a hint: nothing is skipped or doubted unless its bytes agree.
enum FileKind: Equatable, Sendable {
    /// A picture, a sound, a font or the like.
    case media
    /// A certificate, a profile, or the list of a bundle's signed files.
    case signing
    case archive
    /// The licence texts of a Flutter app, in gzip.
    case packedNotices
    /// A C header, or the source of a style sheet.
    case source
    case text(Syntax)
    case unknown

    /// Whether it will probably not be searched, so that it pays to look at its head before unpacking it.
    var isLikelyOpaque: Bool {
        switch self {
        case .media, .signing, .archive, .packedNotices: true
        case .source, .text, .unknown: false
        }
    }

    init(path: Bytes) {
        let name = FileName(path: path)
        if name.whole.equals("NOTICES.Z") {
            self = .packedNotices
        } else if let suffix = Self.packed(suffix: name.suffix), let kind = Self.kindBySuffix[suffix] {
            self = kind
        } else if name.whole.starts(with: ".env") {
            self = .text(.settings)
        } else if Self.signingEndings.contains(where: path.endsIgnoringCase) {
            self = .signing
        } else {
            self = Self.mediaEndings.contains(where: path.endsIgnoringCase) ? .media : .unknown
        }
    }
}

extension FileKind {
    // Files that a short suffix does not tell, in lower case.
    private static let signingEndings: [StaticString] = [
        ".mobileprovision", ".provisionprofile", ".entitlements", "/_codesignature/coderesources",
    ]
    private static let mediaEndings: [StaticString] = [".swiftmodule", ".swiftsourceinfo", "/icudtl.dat"]

    /// By packed suffix.
    private static let kindBySuffix: [UInt64: FileKind] = {
        var table: [UInt64: FileKind] = [:]
        func add(_ kind: FileKind, _ suffixes: StaticString...) {
            for suffix in suffixes.map(Bytes.init(literal:)).compactMap(packed(suffix:)) {
                table[suffix] = kind
            }
        }

        // Pictures and textures
        add(.media, "png", "jpg", "jpeg", "gif", "webp", "heic", "heif", "avif", "bmp", "tif", "tiff", "ico", "icns")
        add(.media, "car", "ktx", "ktx2", "astc", "pvr", "dds", "exr", "pdf")
        // Sound and video
        add(.media, "mp3", "mp4", "m4a", "m4v", "m4r", "mov", "aac", "wav", "aif", "aiff", "caf", "ogg", "flac")
        add(.media, "webm", "mid", "bank")
        // Fonts
        add(.media, "ttf", "otf", "ttc", "woff", "woff2", "eot", "dfont")
        // Shaders, trained models, and what Swift's compiler leaves
        add(.media, "metallib", "tflite", "swiftdoc")

        add(.signing, "cer", "crt", "der", "p12", "p7b", "xcent")
        add(.archive, "zip", "gz", "tgz", "7z", "xz", "bz2", "br", "jar", "zst", "z", "unity3d", "usdz")
        add(.source, "h", "hh", "hpp", "scss", "sass", "less")

        add(.text(.script), "js", "mjs", "cjs", "jsx", "ts", "jsbundle", "bundle", "strings")
        add(.text(.style), "css")
        add(.text(.markup), "html", "htm", "xhtml", "xml", "plist", "xsl", "config")
        add(.text(.settings), "env", "yaml", "yml", "properties", "ini", "cfg", "conf", "toml", "xcconfig")
        return table
    }()

    /// The suffix in lower case as an integer, so that looking it up makes no String. Nil if it is too long to fit.
    private static func packed(suffix: Bytes) -> UInt64? {
        guard suffix.count <= MemoryLayout<UInt64>.size else { return nil }
        return suffix.reduce(0) { packed, byte in packed << UInt8.bitWidth | UInt64(byte.lowercased) }
    }
}
