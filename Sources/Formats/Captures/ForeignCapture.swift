import CheckedBytes
import Support

/// An unsupported file format that users may pass as a capture. The first case that matches is reported.
enum ForeignCapture: CaseIterable {
    case packets, mitmproxy, charles, fiddler, proxyman, burpProject, burpIssues, zap, postman
    case reformattedPrivacyReport, archive, unmarkedUTF16

    /// How much of each end of a file is searched.
    private static let windowSize = 1 << 12
    /// pcap in both byte orders, with microseconds and with nanoseconds; and pcapng.
    private static let packetMagics: [UInt32] = [0xA1B2_C3D4, 0xD4C3_B2A1, 0xA1B2_3C4D, 0x4D3C_B2A1, 0x0A0D_0D0A]
    private static let javaStreamMagic: UInt32 = 0xACED_0005
    private static let burpProjectMagic: UInt32 = 0x6685_8280

    /// The file extension is used only for formats that cannot always be recognised by their content.
    init?(_ content: Bytes, file: String) {
        let match = Self.allCases.first { format in
            format.matches(content) || format.endings.contains(where: file.lowercased().hasSuffix)
        }
        guard let match else { return nil }
        self = match
    }

    var error: InputError { InputError("it is \(name), which --traffic does not read; \(remedy)") }

    private var name: String {
        switch self {
        case .packets: "a packet capture (pcap or pcapng)"
        case .mitmproxy: "a mitmproxy flow dump"
        case .charles: "a Charles session"
        case .fiddler: "a Fiddler session archive"
        case .proxyman: "a Proxyman log"
        case .burpProject: "a Burp project file"
        case .burpIssues: "a Burp report of issues"
        case .zap: "a ZAP session"
        case .postman: "a Postman collection"
        case .reformattedPrivacyReport: "an App Privacy Report that does not have one record a line"
        case .archive: "a compressed file or an archive"
        case .unmarkedUTF16: "UTF-16 without a byte order mark"
        }
    }

    private var remedy: String {
        switch self {
        case .packets, .postman: "record the app through a proxy such as mitmproxy, and export HAR there"
        case .mitmproxy: "make a HAR file with `mitmdump -nr FILE --set hardump=capture.har`"
        case .charles: "in Charles, choose File > Export Session, and the format HTTP Archive (HAR)"
        case .fiddler: "in Fiddler, choose File > Export Sessions, and the format HTTPArchive (HAR)"
        case .proxyman: "in Proxyman, select the requests, and choose Export > as HAR"
        case .burpProject, .burpIssues: "in Burp's Proxy > HTTP history, select the requests, and choose Save items"
        case .zap: "in ZAP's History, select the requests, and choose Save Selected Entries as HAR"
        case .reformattedPrivacyReport: "pass the file as the device saved it"
        case .archive: "unpack it, and pass the HAR file, Burp XML export or App Privacy Report inside"
        case .unmarkedUTF16: "save it as UTF-8"
        }
    }

    private var endings: [String] {
        switch self {
        case .proxyman: [".proxymanlog", ".proxymanlogv2", ".proxymansession", ".proxymansessionv2"]
        case .zap: [".session", ".session.data"]
        default: []
        }
    }

    private func matches(_ content: Bytes) -> Bool {
        let head = content.slice(to: Self.windowSize).trimmed
        let magic = content.bigEndian(UInt32.self, at: 0) ?? 0
        // A zip ends with the names of its members.
        let memberNames = content.starts(with: "PK") ? content.slice(from: content.count - Self.windowSize) : .empty

        switch self {
        case .packets:
            return Self.packetMagics.contains(magic)
        case .mitmproxy:
            return Self.startsWithNestedLengths(head)
        case .charles:
            let isBinary = magic == Self.javaStreamMagic && head.contains("com.xk72.")
            let isJSON = head.starts(with: "[") && head.contains(#""actualPort""#)
            return isBinary || isJSON || head.contains("<charles-session") || memberNames.contains("-meta.json")
        case .fiddler:
            return memberNames.contains("raw/") && memberNames.contains("_c.txt")
        case .proxyman:
            return memberNames.contains("request_0_") || (!memberNames.isEmpty && head.contains("request_0_"))
        case .burpProject:
            return magic == Self.burpProjectMagic
        case .burpIssues:
            return head.contains("issues burpVersion")
        case .zap:
            return head.starts(with: "SET DATABASE UNIQUE NAME HSQLDB")
        case .postman:
            return head.contains(#""_postman_id""#) || head.contains("postman.com/json/collection/")
        case .reformattedPrivacyReport:
            return head.contains(#""networkActivity""#) || head.contains(#""accessor""#)
        case .archive:
            return FileSignature.archives.contains { signature in signature.matches(content) }
        case .unmarkedUTF16:
            return ["{\0", "\0{", "<\0", "\0<"].contains { start in content.starts(with: start) }
        }
    }

    /// A flow is a tnetstring: its length and a colon, and then the same for its first key.
    private static func startsWithNestedLengths(_ head: Bytes) -> Bool {
        let pieces = head.split(separator: UInt8(ascii: ":"), maxSplits: 2)
        guard pieces.count == 3, pieces[2].first?.isLetter == true else { return false }
        return pieces.dropLast().joined().allSatisfy(\.isDigit)
    }
}
