import CheckedBytes
import Support

/// What the header and the load commands of one Mach-O slice say.
///
/// A range or an offset is an `Int`, counts from the start of the whole file, and lies within the slice. An address is
/// a `UInt64` in the image's memory, and is unchecked, so it may have any value.
package struct MachOImage: Sendable {
    /// Where the image lies. In a thin file that is the whole of it.
    package let slice: Range<Int>
    package let header: Header
    /// Where the load commands end.
    package let headerEnd: Int

    package internal(set) var loadCommands: [LoadCommand] = []
    /// The platform and versions from the first load command that states them.
    package internal(set) var build: Build?
    /// What ties an executable to its dSYM.
    package internal(set) var uuid: Bytes?
    package internal(set) var segments: [Segment] = []
    /// The sections whose content is in the file. Each segment also lists its zero-filled and stripped sections.
    package internal(set) var sections: [Section] = []
    /// Every table that holds symbol names: the string table, chained fixups and bind opcodes.
    package internal(set) var symbolTables: [Range<Int>] = []
    /// The install names of the libraries that the image links.
    package internal(set) var libraries: [String] = []
    /// Those of `libraries` that are not weak, and without which the image does not load.
    package internal(set) var requiredLibraries: [String] = []
    /// The range that is FairPlay-encrypted.
    package internal(set) var encrypted: Range<Int>?
    /// The range in the encryption load command, whether or not it is currently encrypted.
    package internal(set) var encryptable: Range<Int>?
    var linkEdit = LinkEditIndex()

    /// The first stored section of that name, in any segment.
    package func section(named name: String) -> Section? {
        sections.first { section in section.name == name }
    }

    /// The file range of a table, or nil if it is absent or empty. Throws for a damaged table, so that only callers
    /// that need the table fail, and none mistakes it for absent.
    package func range(of table: LinkEditTable) throws(InputError) -> Range<Int>? {
        try linkEdit.range(of: table)
    }
}
