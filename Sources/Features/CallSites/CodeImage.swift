import CallTracing
import CheckedBytes
import LoadedCode
import Support
import Symbols

/// One arm64 image while it is in memory. Most images need no tracer, so it is made at the first use.
package final class CodeImage {
    package let image: LoadedImage
    /// Those of the whole file.
    package let symbols: FileSymbols
    /// The functions whose traces the limit on work stopped.
    package private(set) var unfollowedFunctions: Set<UInt64> = []

    private var tools: (tracer: Tracer, references: CrossReferences)?

    package init(_ image: LoadedImage, symbols: FileSymbols) {
        self.symbols = symbols
        self.image = image
    }

    /// It throws if the image does not say where its functions start.
    package func tracer() throws(InputError) -> Tracer { try makeTools().tracer }

    /// False for an image that has nothing for a rule to look at.
    package var wasTraced: Bool { tools != nil }

    package func noteUnfollowed(_ function: UInt64) {
        unfollowedFunctions.insert(function)
    }

    func context(watching watched: WatchedCalls) throws(InputError) -> ImageContext {
        let (tracer, references) = try makeTools()
        return ImageContext(tracer: tracer, references: references, watched: watched)
    }

    func noteUnfollowed(in search: SinkSearch<some Sinks>) {
        unfollowedFunctions.formUnion(search.unfollowedRoots)
    }

    private func makeTools() throws(InputError) -> (tracer: Tracer, references: CrossReferences) {
        if let tools { return tools }
        let tracer = try Tracer(image: image)
        let made = (tracer, CrossReferences(of: tracer))
        tools = made
        return made
    }
}
