import CheckedBytes
import Support

/// A parsed property list. The readers accept what CoreFoundation accepts, within `PlistLimits`.
package struct PlistDocument: Sendable {
    /// The three ways to write a plist.
    package enum Format: String, Sendable {
        case xml, binary, openStep
    }

    package let format: Format
    package let root: PlistValue

    package init(format: Format, root: PlistValue) {
        self.format = format
        self.root = root
    }

    /// Reads a plist in any format, which its first bytes tell.
    package init(_ bytes: Bytes) throws(InputError) {
        guard bytes.count <= PlistLimits.bytes else { throw PlistLimits.tooLarge }
        guard !bytes.isEmpty else { throw InputError("the file is empty") }
        if Self.isBinary(bytes) {
            self.init(format: .binary, root: try BinaryPlistReader.read(bytes))
            return
        }

        let text = try XMLText.utf8(ofFile: bytes)
        let firstVisible = text.first { byte in !byte.isSpace }
        if firstVisible == UInt8(ascii: "<") {
            self.init(format: .xml, root: try XMLPlistReader.read(text))
        } else {
            self.init(format: .openStep, root: try OpenStepPlistReader.read(text))
        }
    }

    package static func isBinary(_ content: Bytes) -> Bool {
        content.starts(with: BinaryPlistLayout.magic)
    }

    /// Reads an Info.plist, whose root must be a dictionary with keys. Only an XML source file may be empty, as Xcode
    /// leaves it when all the keys come from build settings.
    package static func infoPlist(_ content: Bytes, isSource: Bool = false) throws(InputError) -> PlistDocument {
        let document = try PlistDocument(content)
        guard let entries = document.root.entries else {
            throw InputError("the plist's root is \(document.root.typeName), not a dictionary")
        }
        let mayBeEmpty = isSource && document.format == .xml
        guard !entries.isEmpty || mayBeEmpty else { throw InputError("the plist has no keys") }
        return document
    }

    /// The duplicate that CoreFoundation keeps.
    package var duplicateWinner: DuplicateWinner {
        format == .binary ? .first : .last
    }

    /// The entries along a key path, as far as the path exists.
    package func entries(along path: [String]) -> [PlistEntry] {
        var found: [PlistEntry] = []
        var parent = root
        for key in path {
            guard let entry = parent.entries?.entry(key, keeping: duplicateWinner) else { break }
            found.append(entry)
            parent = entry.value
        }
        return found
    }

    /// The value of a key of the root dictionary.
    package subscript(key: String) -> PlistValue? {
        root.entries?.entry(key, keeping: duplicateWinner)?.value
    }
}
