import CallTracing
import CheckedBytes
import LoadedCode

/// Puts an attacker's certificate to one challenge handler.
///
/// The challenge is about server trust, no argument is nil, and the system's evaluation fails. The handler accepts any
/// certificate if it then hands over a credential for that trust, whichever way each branch goes that this leaves open.
final class ChallengeHandlerAnalysis: CallWatcher {
    enum Verdict {
        /// By the address at which it hands the credential over.
        case acceptsAny(at: UInt64)
        /// Every path declines.
        case sound
        case undecided
    }

    /// The objects that are followed through the handler.
    private enum Role: Int {
        case receiver, otherArgument
        case challenge, partOfChallenge, trust, exceptions, credential, completion

        /// A validator that is given the variable may put nil in it.
        var value: Value { self == .credential ? .replaceableToken(rawValue) : .token(rawValue) }
    }

    /// How the evaluation turns out, which each path keeps as its note.
    private enum Evaluation: UInt64 {
        case fails, passes
    }

    /// `NSURLSessionAuthChallengeUseCredential`.
    private static let useCredential: UInt64 = 0
    /// Of `SecTrustResultType`.
    private static let proceed: UInt64 = 1
    private static let recoverableFailure: UInt64 = 5
    private static let serverTrustMethod: StaticString = "NSURLAuthenticationMethodServerTrust"
    /// How many words of an object or a block are looked at for what it has captured.
    private static let capturedWords = 8

    /// The starts of the functions in which the handler was seen to work.
    private(set) var functions: Set<UInt64> = []
    private(set) var isComplete = true

    private let handler: ChallengeHandler
    private let tracer: Tracer
    private let methods: MethodIndex
    private var acceptingNodes: Set<Int> = []
    private var firstAcceptance: UInt64?
    private var hasUnclearAnswer = false

    init(of handler: ChallengeHandler, tracer: Tracer, methods: MethodIndex) {
        self.handler = handler
        self.tracer = tracer
        self.methods = methods
    }

    func run() -> Verdict {
        let start = handler.method.implementation
        guard let function = tracer.functions.function(containing: start), function.lowerBound == start else {
            return .undecided
        }
        let graph = tracer.trace(function, arguments: arguments, watcher: self)
        isComplete = graph.isComplete

        // An exception may be how it refuses, or how it comes to accept.
        guard !graph.catchesExceptions else { return .undecided }
        // A crash is a way to refuse, as with `precondition`.
        if let firstAcceptance, graph.isForced(through: acceptingNodes, ignoringTraps: false) {
            return .acceptsAny(at: firstAcceptance)
        }
        // A path that ends without an answer may have passed the challenge on.
        let alwaysAnswers = !graph.hasPath(that: .returned) && !graph.hasPath(that: .lost)
        return alwaysAnswers && firstAcceptance == nil && !hasUnclearAnswer ? .sound : .undecided
    }

    private var arguments: [Value] {
        var roles = [Role.receiver] + Array(repeating: .otherArgument, count: handler.kind.challenge - 1) + [.challenge]
        if handler.kind.completion != nil { roles.append(.completion) }
        return roles.map(\.value)
    }

    // MARK: Calls

    func respond(to call: Call, in machine: inout Machine) -> Response {
        functions.formUnion(machine.callChain)
        guard let row = call.row else {
            // A block is called through a pointer in it, with itself as the first argument.
            guard call.kind == .indirect, machine[x: 0] == Role.completion.value else { return .unremarkable }
            return answer(call, disposition: machine[x: 1], credential: machine[x: 2])
        }

        switch CallOfInterest(row: row) {
        case .getsPartOfChallenge: return .returns(Role.partOfChallenge.value)
        case .getsServerTrust: return .returns(Role.trust.value)
        case .getsAuthenticationMethod: return .returns(authenticationMethod)
        case .getsFailureCount: return .returns(.either)
        case .makesTrustCredential: return .returns(Role.credential.value)
        case .usesCredential where handler.kind.completion == nil:
            return answer(call, disposition: .number(Self.useCredential), credential: machine[x: 2])
        case .declinesChallenge where handler.kind.completion == nil: return .endsPath
        case let other: return respondToEvaluation(other, in: &machine)
        }
    }

    private func respondToEvaluation(_ call: CallOfInterest, in machine: inout Machine) -> Response {
        // Nothing is known of a trust that the handler has made itself, with policies of its own.
        let evaluation = machine[x: 0] == Role.trust.value ? machine.note.number.flatMap(Evaluation.init) : nil
        switch call {
        case .copiesTrustExceptions:
            return .returns(Role.exceptions.value)
        case .setsTrustExceptions where machine[x: 1] == Role.exceptions.value:
            // The faults of this very certificate are excused.
            machine.note = .number(Evaluation.passes.rawValue)
            return .returns(.number(1))
        case .setsTrustExceptions, .loosensTrust, .setsTrustPolicies:
            machine.note = .unknown
        case .evaluatesTrust:
            guard let evaluation else { break }
            tracer.store(.unknown, at: machine[x: 1], in: &machine)
            return .returns(.number(evaluation == .passes ? 1 : 0))
        case .evaluatesTrustWithResult:
            guard let evaluation else { break }
            let result = evaluation == .passes ? Self.proceed : Self.recoverableFailure
            tracer.store(.number(result), at: machine[x: 1], size: MemoryLayout<UInt32>.size, in: &machine)
            return .returns(.number(0))
        default:
            break
        }
        return .unremarkable
    }

    /// Only the first answer counts.
    private func answer(_ call: Call, disposition: Value, credential: Value) -> Response {
        let isOtherDisposition = disposition.number != nil && disposition.number != Self.useCredential
        let declines = isOtherDisposition || credential == .number(0)
        if disposition == .number(Self.useCredential), credential == Role.credential.value {
            acceptingNodes.insert(call.node)
            firstAcceptance = firstAcceptance ?? call.siteInRoot
        } else if !declines {
            hasUnclearAnswer = true
        }
        return .endsPath
    }

    /// Code that does not import the constant compares with a literal, and that may go either way.
    private lazy var authenticationMethod: Value =
        tracer.image.imports.firstIndex { name in name.equals(Self.serverTrustMethod) }.map(Value.contentOfImport)
        ?? .either

    // MARK: Following

    func followsCall(from machine: Machine) -> Bool {
        tracer.image.work.spend(Self.capturedWords * Self.capturedWords)
        let registers = Array(Machine.argumentRegisters) + [SwiftRegister.context]
        return registers.contains { register in carriesChallenge(machine[x: register], in: machine, depth: 2) }
    }

    func implementation(of selector: Bytes, in machine: Machine) -> UInt64? {
        if machine[x: 0] == Role.receiver.value {
            tracer.image.work.spend(methods.stepsToLookUp(selector))
            return methods.instanceMethod(selector, of: handler.method.className)
        }
        return machine[x: 0].number == nil ? nil : methods.onlyClassMethod(selector)
    }

    /// Whether the value is part of the challenge or of its answer, or a closure that has captured one.
    private func carriesChallenge(_ value: Value, in machine: Machine, depth: Int) -> Bool {
        switch value {
        case .token(let role):
            role >= Role.challenge.rawValue
        case .replaceableToken:
            true
        case .local where depth > 0:
            (0..<Self.capturedWords).contains { index in
                carriesChallenge(tracer.element(index, of: value, in: machine), in: machine, depth: depth - 1)
            }
        default:
            false
        }
    }
}
