import CheckedBytes
import Libc
import Support

/// An entry of a folder on disk.
package struct FolderEntry: Sendable {
    package let path: Path
    package let status: FileStatus

    /// A folder's entries, sorted by the bytes of their paths. Symbolic links are listed but not followed.
    package static func children(of folder: Path) throws(InputError) -> [FolderEntry] {
        guard let handle = folder.withCString({ name in opendir(name) }) else {
            throw InputError("cannot list it: \(SystemError.last)")
        }
        defer { closedir(handle) }

        var children: [FolderEntry] = []
        while let entry = readdir(handle), let field = entry.pointer(to: \.d_name) {
            let name = Path(cString: UnsafeRawPointer(field).assumingMemoryBound(to: CChar.self)).bytes
            if name.equals(".") || name.equals("..") { continue }
            let path = folder.appending(name)
            guard let status = FileStatus(path, followingLinks: false) else {
                throw InputError("cannot examine \(name.text): \(SystemError.last)")
            }
            children.append(FolderEntry(path: path, status: status))
        }
        return children.sorted(by: \.path)
    }
}
