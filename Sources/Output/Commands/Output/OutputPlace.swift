import Files
import Support

/// What an output path refers to, determined without opening anything.
struct OutputPlace {
    enum Kind {
        /// A descriptor inherited from the parent process. Writing through it preserves the rest of a shared log.
        case inherited(OutputFile)
        /// A named pipe, a device or another process's descriptor, which must be written to and not replaced.
        case stream(Path)
        /// An ordinary file that may not exist yet, with links resolved.
        case file(Path)
    }

    /// Equal for two paths that refer to the same file or stream.
    enum Identity: Hashable {
        case existing(FileStatus.Identity)
        case new(Path)
    }

    /// The path that means standard output.
    static let standardOutputPath = Path("-")
    private static let standardOutputName = "standard output"

    /// For messages.
    let name: String
    let kind: Kind

    /// `inputs` are the files and folders that a report must not overwrite or be written into.
    init(_ path: Path, sparing inputs: [Path]) throws(InputError) {
        if path == Self.standardOutputPath {
            name = Self.standardOutputName
            kind = .inherited(.standardOutput)
        } else {
            name = path.name
            kind = try Self.kind(of: path)
            if let file = ordinaryFile(at: path), file.isWithin(inputs) {
                throw InputError("a report is never written over or into one of the inputs", file: name)
            }
        }
        if case .inherited(let output) = kind, !output.isInherited {
            throw .cannotWriteReport(to: name, because: "it is not open for writing")
        }
    }

    /// Nil for the null device, where any number of reports may go.
    var identity: Identity? {
        let status: FileStatus?
        switch kind {
        case .inherited(let output):
            status = output.status
        case .stream(let path):
            status = FileStatus(path)
        case .file(let path):
            status = FileStatus(path)
            if status == nil { return .new(path) }
        }
        guard let status, status.identity != FileStatus(.nullDevice)?.identity else { return nil }
        return .existing(status.identity)
    }

    /// The absolute path of the file that would be written. Nil for a pipe or a device.
    private func ordinaryFile(at path: Path) -> Path? {
        if case .file(let target) = kind { return target }
        return FileStatus(path)?.kind == .file ? path.resolved : nil
    }

    private static func kind(of path: Path) throws(InputError) -> Kind {
        let links: [Path]
        do {
            links = try path.linkChain()
        } catch {
            throw .cannotWriteReport(to: path.name, because: error.description)
        }
        let descriptorName = links.lazy.compactMap(DescriptorName.init).first
        if case .own(let output) = descriptorName { return .inherited(output) }

        let status = FileStatus(path)
        if status?.kind == .folder { throw .cannotWriteReport(to: path.name, because: "it is a folder") }
        if let status, let output = standardDescriptor(writingTo: status) { return .inherited(output) }
        if status?.kind == .special || descriptorName != nil { return .stream(path) }
        return .file((links.last ?? path).inResolvedFolder)
    }

    private static func standardDescriptor(writingTo file: FileStatus) -> OutputFile? {
        [OutputFile.standardOutput, .standardError].first { output in
            output.isInherited && output.status?.identity == file.identity
        }
    }
}

extension InputError {
    static func cannotWriteReport(to name: String, because cause: String) -> InputError {
        InputError("cannot write the report: \(cause)", file: name)
    }
}
