import CheckedBytes
import Support

/// The files of a zip or a folder. Nothing is extracted, and no link is followed.
///
/// A member is known by its index in the listing. To search one, use a `MemberReader`, which picks the fastest way.
package protocol Container: Sendable {
    var listing: Listing { get }
    /// The input's size on disk. The limit on how much is unpacked is proportional to it.
    var storedSize: Int { get }
    /// The prefix that every path gets without being part of the input: a folder's own name and a slash.
    var root: Bytes { get }
    /// Folders that may be empty, and that the members' paths would then not show. They may end with a slash.
    var listedFolders: [Bytes] { get }

    /// A stream that never gives more than the member's declared size, and checks its CRC at the end.
    func open(_ member: Int) throws(InputError) -> any ByteStream

    /// A reader that unpacks only as far as it is asked to, for reading the start of a member. It does not check the
    /// CRC, although a decoder that happens to reach the member's end still reports a bad CRC.
    func reader(for member: Int) throws(InputError) -> ByteReader

    /// A member's first bytes, read as cheaply as possible. This makes the check of `verifyIdentity`, but no CRC check.
    func head(of member: Int, count: Int) throws(InputError) -> Bytes

    /// A reader whose `finish` checks the member's CRC, where it has one.
    func checkingReader(for member: Int) throws(InputError) -> ByteReader

    /// The memory that `unpackWhole` needs for a member, or nil if it can only be read in parts.
    func workspaceSize(for member: Int) -> Int?

    /// The fast path. Nil on any error, which `checkingReader` can then describe.
    func unpackWhole(_ member: Int, in workspace: MutableBytes) -> Bytes?

    /// Throws if another zip reader might see a different file here, as when the local header and the directory
    /// disagree.
    func verifyIdentity(of member: Int) throws(InputError)

    /// A member's bytes in place, without a CRC check. Nil if they must be unpacked.
    func sourceInPlace(of member: Int) throws(InputError) -> Source?

    /// The link target of a member that is not a regular file. Nil for a pipe or a device.
    func linkTarget(of member: Int) throws(InputError) -> Bytes?
}
