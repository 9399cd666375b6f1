import Files
import Support

/// The output for one report. A report file is written atomically.
final class Destination {
    private enum Kind {
        /// A descriptor inherited from the parent process. It is left open.
        case inherited(OutputFile)
        case stream(OutputFile)
        case file(PendingFile)
    }

    /// For messages.
    private let name: String
    private let kind: Kind
    /// The first write error. It is thrown only by `finish`, so that the other reports are still written.
    private var writeFailure: SystemError?

    init(_ place: OutputPlace) throws(InputError) {
        name = place.name
        do {
            switch place.kind {
            case .inherited(let output): kind = .inherited(output)
            case .stream(let path): kind = .stream(try OutputFile(opening: path))
            case .file(let path): kind = .file(try PendingFile(replacing: path))
            }
        } catch {
            throw .cannotWriteReport(to: place.name, because: error.description)
        }
    }

    /// Opens each output. Throws if two outputs are the same file or stream, since their reports would be interleaved.
    static func openAll(_ places: [OutputPlace]) throws(InputError) -> [Destination] {
        for alike in places.grouped(by: \.identity) where alike.key != nil {
            try requireAtMostOne(alike.members.map(\.name))
        }
        let destinations = try places.map { place throws(InputError) in try Destination(place) }
        // /dev/tty has its own file identity, so it can be matched with the terminal only after it is opened.
        try requireAtMostOne(destinations.filter(\.output.isControllingTerminal).map(\.name))
        return destinations
    }

    var isStandardOutput: Bool { output == .standardOutput }

    /// A write error is reported later, by `finish`.
    func write(_ text: String) {
        guard writeFailure == nil else { return }
        do {
            try output.write(text)
        } catch {
            writeFailure = error
        }
    }

    /// Moves a report file to its final path, or throws if any part of the report could not be written.
    func finish() throws(InputError) {
        do {
            try complete()
        } catch {
            // A broken pipe is not an error: a reader such as `head` may exit early.
            if error.isBrokenPipe { return }
            throw .cannotWriteReport(to: name, because: error.description)
        }
    }

    private var output: OutputFile {
        switch kind {
        case .inherited(let output), .stream(let output): output
        case .file(let file): file.output
        }
    }

    private func complete() throws(SystemError) {
        switch kind {
        case .inherited: break
        case .stream, .file: try output.close()
        }
        if let writeFailure { throw writeFailure }
        if case .file(let file) = kind { try file.commit() }
    }

    /// Throws if there is more than one name. `names` are the outputs that refer to the same file or stream.
    private static func requireAtMostOne(_ names: [String]) throws(InputError) {
        guard names.count > 1 else { return }
        let alias = names[0] == names[1] ? "" : ", which is also \(names[1])"
        throw InputError("two reports cannot both go to \(names[0])\(alias)")
    }
}
