import Audit
import Bundles
import Gate
import Hosts
import Probe
import RuleEngine
import Servers
import Support
import Synchronization

/// `ipa-audit probe`: contacts the servers that the user allows, and judges them.
enum ProbeCommand {
    private static let defaultTimeout = "5"
    private static let maxTimeout = 3600.0

    static func run(_ invocation: Invocation) throws(InputError) -> Verdict {
        let scope = try scope(of: invocation)
        guard let timeout = Double(invocation[.timeout] ?? defaultTimeout), timeout > 0, timeout <= maxTimeout
        else {
            throw InputError("--timeout takes a number of seconds, above 0 and up to 3600")
        }
        Prober.confineResolver()
        let prober = try Prober(scope: scope, caFile: invocation.path(.caFile), timeout: timeout)
        let session = try AuditSession(invocation)

        var idlePermissions = invocation.all(.allow)
        for input in session.inputs {
            var assessments: [Assessment] = []
            for var inspection in session.auditor.inspect(input) {
                let targets = ProbeTarget.all(in: inspection.bundles)
                inspection.record(probe(targets, with: prober, connections: session.auditor.options.threads))
                assessments.append(session.auditor.engine.assess(inspection))
                idlePermissions.removeAll { effectivePolicy in isUseful(effectivePolicy, for: targets) }
            }
            session.report(assessments)
        }
        if scope.isEmpty { Console.say("nothing was contacted; name the hosts that you may test with --allow DOMAIN") }
        for effectivePolicy in idlePermissions {
            Console.say("--allow \(effectivePolicy) covers none of the app's hosts")
        }
        return try session.finish()
    }

    private static func scope(of invocation: Invocation) throws(InputError) -> Scope {
        var scope = Scope()
        for text in invocation.all(.allow) {
            guard scope.allow(text) else {
                let wanted = "a host name, an address or a range, without scheme, port or wildcard"
                throw InputError("--allow takes \(wanted), not \"\(text)\"")
            }
        }
        for text in invocation.all(.connectTo) {
            guard let redirect = Scope.Redirect(text) else {
                throw InputError("--connect-to takes HOST:PORT:ADDRESS:PORT, not \"\(text)\"")
            }
            scope.redirects.append(redirect)
        }
        return scope
    }

    /// An address always counts, since it may be there to let a name be followed to it.
    private static func isUseful(_ effectivePolicy: String, for targets: [ProbeTarget]) -> Bool {
        var scope = Scope()
        guard scope.allow(effectivePolicy) else { return false }
        return scope.hasAddresses || targets.contains { target in scope.covers(target.host) }
    }

    private static func probe(_ targets: [ProbeTarget], with prober: Prober, connections: Int) -> [ProbeRecord] {
        let finished = Mutex(0)
        let records = Mutex([ProbeRecord]())
        // With and without a trailing dot, a name is one host, which gets one connection at a time.
        let hosts = targets.grouped(by: \.host.nameWithoutTrailingDot).map(\.members)
        Parallel.forEachInOrder(hosts, workers: connections, load: .waiting, lookahead: hosts.count + 1) { spellings in
            let outcome = spellings.flatMap(prober.probe)
            finished.withLock { count in
                count += 1
                Console.progress("\(count) of \(hosts.count) hosts; last: \(spellings[0].host)")
            }
            return outcome
        } deliver: { outcome in
            records.withLock { records in records += outcome }
        }
        return records.withLock { records in records }
    }
}
