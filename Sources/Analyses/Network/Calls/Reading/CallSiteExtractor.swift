import CallTracing
import CheckedBytes
import Endpoints
import LoadedCode
import Strings
import Support

/// Reads the calls of one arm64 image: it picks the functions that matter, traces them, and tries its handlers.
struct CallSiteExtractor {
    /// What the rest of the audit has use for.
    struct ScanOptions {
        /// False where the file has TLS of its own, which may well run over its sockets.
        let sockets: Bool
        /// Whether the file has an unencrypted URL among its strings.
        let placesOfURLs: Bool
        /// Whether the policy names hosts, so that a bare name among Swift's small strings is evidence too.
        let hostNames: Bool
    }

    /// It keeps none of the image's memory.
    struct Results {
        /// All but those that load URLs.
        var calls: [SeenCall] = []
        var strings: [StringInCode] = []
        var hasSoundHandler = false
        /// False if the limit for one function stopped a trace.
        var isComplete = true
    }

    private(set) var results = Results()

    private let file: String
    private let image: LoadedImage
    private let names: FunctionNames

    /// It throws if the image has calls of interest, and does not say where its functions are.
    init(of image: LoadedImage, in file: String, wants: ScanOptions) throws(InputError) {
        self.file = file
        self.image = image
        names = FunctionNames(of: image)

        let leads = TraceSeeds(in: image, wants: wants)
        guard leads.areWorthTracing(in: image) else { return }
        let tracer = try Tracer(image: image, table: CallOfInterest.table)
        // Handlers go first, since they matter most if the limit on work is met.
        let inHandlers = leads.mayAcceptCertificates ? tryHandlers(with: tracer) : []
        traceConstants(of: leads, with: tracer, explained: inHandlers)
        results.strings += tracer.smallStrings.sorted().map { bytes in StringInCode(text: bytes.text) }
    }

    /// Returns the functions that the handlers run, which their verdicts speak for.
    private mutating func tryHandlers(with tracer: Tracer) -> Set<UInt64> {
        var functions: Set<UInt64> = []
        let methods = MethodIndex(names.metadata)
        for handler in names.metadata.methods.compactMap(ChallengeHandler.init) where !image.work.isExceeded {
            let trial = ChallengeHandlerAnalysis(of: handler, tracer: tracer, methods: methods)
            switch trial.run() {
            case .acceptsAny(let address):
                let bypass = TrustBypass.handler(handler.kind.client)
                let text = handler.kind.completion == nil ? "useCredential:" : "completionHandler(useCredential)"
                add(.bypassesTrust(bypass), text: "\(text) with credentialForTrust:", in: handler, at: address)
            case .sound:
                results.hasSoundHandler = true
            case .undecided:
                add(
                    .touchesTrust(handler.kind.client), text: "challenge handler", in: handler,
                    at: handler.method.implementation)
            }
            functions.formUnion(trial.functions)
            if !trial.isComplete { results.isComplete = false }
        }
        return functions
    }

    private mutating func add(_ event: CallEvent, text: String, in handler: ChallengeHandler, at address: UInt64) {
        let name = names.name(of: handler.method)
        results.calls.append(SeenCall(event: event, text: text, file: file, function: name, address: address))
    }

    private mutating func traceConstants(of leads: TraceSeeds, with tracer: Tracer, explained: Set<UInt64>) {
        var traced: [TracedCall] = []
        let picker = FunctionPicker(tracer: tracer)
        for function in picker.functions(using: leads.slots, data: leads.data, constants: leads.constants) {
            guard !image.work.isExceeded else { break }
            traced += trace(function, with: tracer, leads: leads)
        }

        let attributed = traced.attributed { [names] start in
            names.name(ofFunctionAt: start) == nil
                && tracer.functions.function(containing: start).map(tracer.hasFrame) == false
        }
        var harmless: Set<CallEvent> = []
        for call in attributed where !call.event.isOpenQuestionOfTrust || !explained.contains(call.function) {
            // One is enough to show that the import was accounted for.
            if call.event.isHarmless, !harmless.insert(call.event).inserted { continue }
            let seen = SeenCall(
                event: call.event, text: call.text, file: file, function: names.name(ofFunctionAt: call.function),
                address: call.siteInFunction, isConditional: call.isConditional)
            if case .loadsURL(let url) = call.event {
                results.strings.append(StringInCode(text: url, use: URLUse(call: call.text, location: seen.location)))
            } else {
                results.calls.append(seen)
            }
        }
    }

    private mutating func trace(_ function: Range<UInt64>, with tracer: Tracer, leads: TraceSeeds)
        -> [TracedCall]
    {
        struct Key: Hashable {
            let event: CallEvent
            let text: String
        }

        let watcher = ConstantWatcher(of: function, tracer: tracer, leads: leads)
        let graph = tracer.trace(function, watcher: watcher)
        if !graph.isComplete { results.isComplete = false }

        // The same setting in both arms of a branch is behind no condition.
        return watcher.findings(in: graph).grouped { note in Key(event: note.event, text: note.text) }.flatMap {
            alike in
            var isConditional = false
            if case .bypassesTrust = alike.key.event {
                image.work.spend(graph.nodeCount)
                isConditional = !graph.isForced(through: Set(alike.members.map(\.call.node)), ignoringTraps: true)
            }
            return alike.members.uniqued { note in [note.call.siteInRoot, note.call.site] }.map { note in
                TracedCall(
                    event: note.event, text: note.text, function: function.lowerBound, site: note.call.site,
                    siteInFunction: note.call.siteInRoot, helpers: note.helpers, isConditional: isConditional)
            }
        }
    }
}
