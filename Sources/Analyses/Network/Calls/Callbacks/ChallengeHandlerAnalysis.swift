import CallTracing
import CheckedBytes
import LoadedCode
import Support

/// Puts an attacker's certificate to one callback.
///
/// The challenge is about server trust, no argument is nil, and the system's evaluation fails. The callback accepts any
/// certificate if it then answers that it trusts the server, whichever way each branch goes that this leaves open.
final class ChallengeHandlerAnalysis: TraceObserver {
    enum Verdict: Equatable {
        /// By the address at which it answers.
        case acceptsAny(at: UInt64)
        /// Every path declines.
        case sound
        case undecided
    }

    /// The objects that are followed through the callback.
    private enum Role: Int {
        case otherArgument
        case challenge, partOfChallenge, trust, exceptions, credential, completion

        /// A validator that is given the variable may put nil in it.
        var value: Value { self == .credential ? .replaceableToken(rawValue) : .token(rawValue) }
    }

    /// How the evaluation turns out, which each path keeps as its note.
    private enum Evaluation: UInt64 {
        case fails, passes
    }

    /// Of `NSURLSessionAuthChallengeDisposition`.
    private static let useCredential: UInt64 = 0
    private static let defaultHandling: UInt64 = 1
    private static let cancel: UInt64 = 2
    /// Of `SecTrustResultType`.
    private static let proceed: UInt64 = 1
    private static let recoverableFailure: UInt64 = 5
    private static let serverTrustMethod: StaticString = "NSURLAuthenticationMethodServerTrust"
    /// Where in the caller's stack the variable for a returned credential is.
    private static let offsetOfResult: UInt64 = 512
    private static let stepsToFollow = 64
    private static let registersOfCall =
        Array(Machine.argumentRegisters) + [SwiftRegister.context, SwiftRegister.asyncContext]

    /// The starts of the functions in which the callback was seen to work. Its verdict speaks for them.
    private(set) var functions: Set<UInt64> = []
    private(set) var isComplete = true
    /// Whether it was seen to use a credential that other code has made, or to leave a changed trust to the system.
    private(set) var mayAcceptIndirectly = false

    private let kind: CallbackKind
    private let tracer: Tracer
    private var resultVariable = Value.unknown
    private var acceptingNodes: Set<Int> = []
    private var firstAcceptance: UInt64?
    private var hasUnclearAnswer = false

    /// Code that does not import the constant compares with a literal, and that may go either way.
    private lazy var authenticationMethod: Value =
        tracer.image.imports.firstIndex { name in name.equals(Self.serverTrustMethod) }.map(Value.contentOfImport)
        ?? .either

    init(of kind: CallbackKind, tracer: Tracer) {
        self.kind = kind
        self.tracer = tracer
    }

    /// `block` has the constant words of the block whose code starts there.
    func run(from start: UInt64, block: [Value] = []) -> Verdict {
        guard let function = tracer.functions.function(containing: start), function.lowerBound == start else {
            return .undecided
        }
        functions.insert(start)
        let graph = tracer.trace(function, observer: self) { machine in passArguments(block: block, in: &machine) }
        isComplete = graph.isComplete

        // An exception may be how it refuses, or how it comes to accept.
        guard !graph.catchesExceptions else { return .undecided }
        // A crash is a way to refuse, as with `precondition`.
        if let firstAcceptance, graph.alwaysReaches(acceptingNodes, ignoringTraps: false) {
            return .acceptsAny(at: firstAcceptance)
        }
        // A path that ends without an answer may have passed the challenge on.
        let alwaysAnswers = (kind.result != nil || !graph.hasPath(that: .returned)) && !graph.hasPath(that: .lost)
        return alwaysAnswers && firstAcceptance == nil && !hasUnclearAnswer ? .sound : .undecided
    }

    private func passArguments(block: [Value], in machine: inout Machine) {
        var register = 0
        if kind.isBlock {
            machine[x: 0] = tracer.makeBlock(of: block, in: &machine)
            register = 1
        } else if !kind.selectors.isEmpty {
            register = 2
        }
        resultVariable = machine.stackPointer.advanced(by: Self.offsetOfResult)
        if kind.arguments.contains(.result) { tracer.store(.number(0), at: resultVariable, in: &machine) }
        for (offset, argument) in kind.arguments.enumerated() {
            machine[x: register + offset] =
                switch argument {
                case .other: Role.otherArgument.value
                case .challenge: Role.challenge.value
                case .trust: Role.trust.value
                case .completion: Role.completion.value
                case .failure: .number(0)
                case .result: resultVariable
                }
        }
    }

    // MARK: Following

    func follows(_ callee: Callee, from machine: Machine) -> Bool {
        let method = tracer.image.classes.method(at: callee.start)
        switch callee.route {
        case .direct, .message(isOnly: true, isReceiverKnown: true):
            break
        case .message(isOnly: true, isReceiverKnown: false):
            // A library's delegate is in another image, and a callback that is forwarded has a verdict of its own.
            let isCallback = CallbackKind.table.kinds.contains { kind in
                kind.selectors.contains(method?.selector.text ?? "")
            }
            guard !tracer.image.isLibrary, !isCallback else { return false }
        case .message, .closure:
            return false
        }
        tracer.image.work.spend(Self.stepsToFollow)
        let registers = method.map { method in
            Array(Machine.argumentRegisters.prefix(2 + method.selector.count { byte in byte == ":" }))
        }
        let carriesChallenge = machine.reaches(from: registers ?? Self.registersOfCall) { value in
            switch value {
            case .token(let role): role >= Role.challenge.rawValue
            case .replaceableToken: true
            default: false
            }
        }
        if carriesChallenge { functions.insert(callee.start) }
        // Without entering it, the tracer takes a class method's result for an instance of the class.
        let isGetter = callee.route == .message(isOnly: true, isReceiverKnown: true) && method?.isClassMethod == false
        return carriesChallenge || (callee.isHelper && (callee.route == .direct || isGetter))
    }

    // MARK: Calls

    func respond(to call: Call, in machine: inout Machine) -> Response {
        // A block is called through a pointer in it, with itself as the first argument.
        if call.callee == .indirect, machine[x: 0] == Role.completion.value {
            let truth =
                kind.completion == .boolean
                ? isTrue(machine[x: 1]) : uses(machine[x: 2], disposition: machine[x: 1], in: machine)
            return answer(truth, node: call.node, address: call.siteInRoot)
        }
        guard let effect = CallbackKind.table.effect(of: call) else { return .unremarkable }
        functions.formUnion(machine.callChain)
        switch effect {
        case .getsPartOfChallenge: return .returns(Role.partOfChallenge.value)
        case .getsTrust: return .returns(Role.trust.value)
        case .getsAuthenticationMethod: return .returns(authenticationMethod)
        case .getsFailureCount: return .returns(.either)
        // A password or a client's certificate does not answer for the server.
        case .makesOtherCredential: return .returns(.number(0))
        case .makesCredential: return .returns(Role.credential.value)
        case .usesCredential where kind.completion == .sender:
            let truth = uses(machine[x: 2], disposition: .number(Self.useCredential), in: machine)
            return answer(truth, node: call.node, address: call.siteInRoot)
        case .declines where kind.completion == .sender:
            let disposition = call.name.starts(with: "cancel") ? Self.cancel : Self.defaultHandling
            return answer(
                uses(.number(0), disposition: .number(disposition), in: machine), node: call.node,
                address: call.siteInRoot)
        default:
            return respondToEvaluation(effect, in: &machine)
        }
    }

    func didReturn(node: Int, in machine: Machine) {
        let result = machine[x: 0]
        let truth: Bool?
        switch kind.result {
        case .boolean: truth = isTrue(result)
        case .disposition:
            truth = uses(tracer.load(from: resultVariable, in: machine), disposition: result, in: machine)
        case .credential: truth = result == Role.credential.value ? true : nil
        case .sender, nil: return
        }
        _ = answer(truth, node: node, address: machine.address)
    }

    private func respondToEvaluation(_ effect: CallbackKind.Effect, in machine: inout Machine) -> Response {
        // Nothing is known of a trust that the callback has made itself, with policies of its own.
        let evaluation = machine[x: 0] == Role.trust.value ? machine.note.number.flatMap(Evaluation.init) : nil
        switch effect {
        case .copiesExceptions:
            return .returns(Role.exceptions.value)
        case .setsExceptions where machine[x: 1] == Role.exceptions.value:
            // The faults of this very certificate are excused.
            machine.note = .number(Evaluation.passes.rawValue)
            return .returns(.number(1))
        case .setsExceptions, .changesEvaluation:
            machine.note = .unknown
        case .evaluates:
            guard let evaluation else { break }
            tracer.store(.unknown, at: machine[x: 1], in: &machine)
            return .returns(.number(evaluation == .passes ? 1 : 0))
        case .evaluatesWithResult:
            guard let evaluation else { break }
            let result = evaluation == .passes ? Self.proceed : Self.recoverableFailure
            tracer.store(.number(result), at: machine[x: 1], size: MemoryLayout<UInt32>.size, in: &machine)
            return .returns(.number(0))
        default:
            break
        }
        return .unremarkable
    }

    // MARK: Answers

    /// Only the first answer counts. Nil stands for one that is not known.
    private func answer(_ accepts: Bool?, node: Int, address: UInt64) -> Response {
        if accepts == true {
            acceptingNodes.insert(node)
            firstAcceptance = firstAcceptance ?? address
        }
        if accepts == nil { hasUnclearAnswer = true }
        return .endsPath
    }

    private func isTrue(_ flag: Value) -> Bool? {
        flag.masked(by: UInt64(UInt8.max)).number.map { number in number != 0 }
    }

    private func uses(_ credential: Value, disposition: Value, in machine: Machine) -> Bool? {
        if disposition == .number(Self.useCredential), credential == Role.credential.value { return true }
        if disposition == .number(Self.cancel) { return false }
        if excusesFaults(machine) || (disposition == .number(Self.useCredential) && credential != .number(0)) {
            mayAcceptIndirectly = true
        }
        let leavesItToSystem =
            credential == .number(0) || disposition.number.map { number in number != Self.useCredential } == true
        return leavesItToSystem && !excusesFaults(machine) ? false : nil
    }

    /// Whether the path has changed the trust, which the system's default handling may then accept.
    private func excusesFaults(_ machine: Machine) -> Bool { machine.note != .number(Evaluation.fails.rawValue) }
}
