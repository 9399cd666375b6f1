import CallTracing
import LoadedCode

/// What the searches in one image share.
final class ImageContext {
    let tracer: Tracer
    let watched: WatchedCalls
    let references: CrossReferences
    let reader: ArgumentReader
    let callers: CallerFinder
    private(set) lazy var variables = VariableResolver(in: self)

    var image: LoadedImage { tracer.image }

    init(tracer: Tracer, references: CrossReferences, watched: WatchedCalls) {
        self.tracer = tracer
        self.references = references
        self.watched = watched
        reader = ArgumentReader(tracer: tracer)
        callers = CallerFinder(tracer: tracer, references: references)
    }
}
