import CheckedBytes

/// The magic bytes that identify a file format.
package struct FileSignature: Sendable {
    private let bytes: Bytes
    private let offset: Int

    private init(_ text: StaticString, at offset: Int = 0) {
        bytes = Bytes(literal: text)
        self.offset = offset
    }

    private init(bytes: UInt8..., at offset: Int = 0) {
        self.bytes = Bytes(bytes)
        self.offset = offset
    }

    package func matches(_ head: Bytes) -> Bool {
        head.byte(at: offset) == bytes[0] && head.slice(from: offset).starts(with: bytes)
    }
}

extension FileSignature {
    package static let archives = [
        FileSignature("PK\u{3}\u{4}"),  // Zip
        FileSignature(bytes: 0x1F, 0x8B, 0x08),  // Gzip
        FileSignature(bytes: 0x37, 0x7A, 0xBC, 0xAF, 0x27, 0x1C),  // 7-Zip
        FileSignature(bytes: 0xFD, 0x37, 0x7A, 0x58, 0x5A, 0x00),  // XZ
        FileSignature(bytes: 0x28, 0xB5, 0x2F, 0xFD),  // Zstandard
        FileSignature("1AY&SY", at: 4),  // Bzip2
        FileSignature("UnityFS\0"),  // Unity's asset bundle
    ]

    /// Several of these signatures are plain letters, so they count only if the start of the file is not text. The most
    /// common come first.
    package static let media = [
        FileSignature(bytes: 0x89, 0x50, 0x4E, 0x47),  // PNG
        FileSignature(bytes: 0xFF, 0xD8, 0xFF),  // JPEG
        FileSignature("GIF87a"),
        FileSignature("GIF89a"),
        FileSignature("WEBP", at: 8),
        FileSignature("ftyp", at: 4),  // MPEG-4, QuickTime, HEIF and AVIF
        FileSignature("II*\0"),  // TIFF
        FileSignature("MM\0*"),
        FileSignature("KTX ", at: 1),
        FileSignature("PVR\u{3}"),
        FileSignature("DDS |\0"),
        FileSignature(bytes: 0x13, 0xAB, 0xA1, 0x5C),  // ASTC
        FileSignature(bytes: 0x76, 0x2F, 0x31, 0x01),  // OpenEXR
        FileSignature("BOMStore"),  // A compiled asset catalog
        FileSignature("%PDF-"),

        FileSignature("WAVE", at: 8),
        FileSignature("AIFF", at: 8),
        FileSignature("AIFC", at: 8),
        FileSignature("OggS\0"),
        FileSignature("caff\0"),
        FileSignature("MThd\0"),  // MIDI
        FileSignature(bytes: 0x1A, 0x45, 0xDF, 0xA3),  // WebM

        FileSignature("OTTO\0"),  // OpenType
        FileSignature("OS/2", at: 12),  // TrueType, by the tables that may come first
        FileSignature("DSIG", at: 12),
        FileSignature("FFTM", at: 12),
        FileSignature("GDEF", at: 12),
        FileSignature("GPOS", at: 12),
        FileSignature("GSUB", at: 12),
        FileSignature("ttcf\0"),
        FileSignature("wOFF"),
        FileSignature("wOF2"),

        FileSignature("MTLB"),  // Metal's shaders
        FileSignature("TFL3", at: 4),  // TensorFlow Lite
        FileSignature(bytes: 0xE2, 0x9C, 0xA8),  // A Swift module, or its documentation
        FileSignature(bytes: 0xF0, 0x9F, 0x8F, 0x8E),  // Swift's source information
        FileSignature("CmnD", at: 12),  // ICU's data
    ]

    /// Other data can start with these bytes too, so they count only if the file also has a media file extension.
    package static let faintMedia = [
        FileSignature("\0\u{1}\0\0"),  // TrueType
        FileSignature("true"),
        FileSignature("LP", at: 34),  // Embedded OpenType
        FileSignature("\0\0\u{1}\0"),  // A Windows icon
        FileSignature("icns"),
        FileSignature("BM"),
        FileSignature("PVR!", at: 44),
        FileSignature("RIFF"),
        FileSignature("fLaC"),
        FileSignature("ID3"),  // MP3, with tags and without
        FileSignature(bytes: 0xFF, 0xFB),
        FileSignature(bytes: 0xFF, 0xFA),
        FileSignature(bytes: 0xFF, 0xF3),
        FileSignature(bytes: 0xFF, 0xF1),  // AAC
        FileSignature(bytes: 0xFF, 0xF9),
        FileSignature("moov", at: 4),  // Early QuickTime
        FileSignature("mdat", at: 4),
        FileSignature("wide", at: 4),
    ]

    /// Formats that start as text.
    package static let textual = [
        FileSignature("%PDF-1."),
        FileSignature("%PDF-2."),
        FileSignature("// swift-interface-format-version:"),
        FileSignature("{\n  \"ABIRoot\":"),
    ]
}
