import Bundles
import CheckedBytes
import MachOFormat
import Support

/// Reads files for one analysis. Each file is unpacked once for all readers, and several threads call at once.
package protocol FileReader: Sendable {
    /// Whether it is also offered the files of a dSYM.
    var wantsDebugSymbols: Bool { get }

    /// Whether it needs the file's content, as far as the name tells.
    func needsContent(of file: inout BundleFile) -> Bool

    /// Asked of a file that no reader needs by its name, since a name can mislead. `head` is its first
    /// `OpenFile.headSize` bytes. It may note what those say.
    func needsContent(of file: inout BundleFile, startingWith head: Bytes) -> Bool

    /// Asked once of each file that it needs by name, before any is read. Such files are started first, since what
    /// they say can spare work on the others. No result may depend on that order.
    func takesFirst(_ file: BundleFile) -> Bool

    /// Adds to the file's facts. An error leaves the audit incomplete.
    func read(_ content: OpenFile, of file: inout BundleFile) throws(InputError)

    /// What it spends from. Once one is exceeded, the search ends and all that was learnt is dropped, since how far
    /// each thread had come is a matter of timing.
    var budgets: [Budget] { get }
}

extension FileReader {
    package var wantsDebugSymbols: Bool { false }
    package func needsContent(of file: inout BundleFile, startingWith head: Bytes) -> Bool { false }
    package func takesFirst(_ file: BundleFile) -> Bool { false }
    package var budgets: [Budget] { [] }
}

/// A file of a bundle, ready to be read.
package struct OpenFile {
    /// How many of a file's first bytes tell what it is.
    package static let headSize = 256

    package let bytes: ByteReader
    /// Its load commands, if it is a Mach-O.
    package let machO: MachOFile?

    package init(bytes: ByteReader, machO: MachOFile?) {
        self.bytes = bytes
        self.machO = machO
    }
}
