import Bundles
import CheckedBytes
import Plist
import Support
import Unpacker

/// An input that is one plist, such as a project's source Info.plist.
enum BarePlist {
    private static let headSize = 512

    /// Reads a file that is not a zip. The errors say that it is not a zip, since the user may have meant to pass an
    /// app.
    static func bundle(in source: Source, named name: String) throws(InputError) -> AppBundle {
        guard mayBePlist(try source.bytes(at: 0, count: headSize)) else {
            throw InputError("it is neither a zip, a plist nor a Mach-O")
        }
        guard source.size <= PlistLimits.bytes else {
            throw InputError("it is not a zip, and is over a plist's limit of 16 MiB")
        }

        let plist = try read(try source.bytes(at: 0, count: source.size), named: name)
        if let error = ForeignPlist.error(for: plist) { throw error }
        let build = BuildFacts(plist: plist)
        return AppBundle(
            path: name, kind: plist.document["NSExtension"] == nil ? .app : .appExtension, origin: .barePlist,
            plist: plist, standIns: [], target: build.target, sdkSource: build.sdkSource)
    }

    private static func read(_ content: Bytes, named name: String) throws(InputError) -> InfoPlist {
        do {
            return try InfoPlist(file: name, content: content, isSource: true)
        } catch {
            if let plainer = ForeignText.error(for: content, named: name) { throw plainer.located(in: name) }
            if name.lowercased().hasSuffix(".plist") { throw error }
            throw InputError("it is not a zip, and cannot be read as a plist: \(error.message)", line: error.line)
        }
    }

    /// Whether the file is a binary plist or text. UTF-16 and UTF-32 text contains NULs, but has a byte order mark or a
    /// `<` in its first four bytes.
    private static func mayBePlist(_ head: Bytes) -> Bool {
        if head.starts(with: "bplist") || !head.contains(0) { return true }
        return TextEncoding.marked(in: head) != nil || head.slice(to: 4).contains("<")
    }
}
