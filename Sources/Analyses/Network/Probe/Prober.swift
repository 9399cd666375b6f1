import Files
import Hosts
import Networking
import Servers
import Support

/// Probes servers. Every network connection that the program makes starts here.
package struct Prober: Sendable {
    /// The result of probing TLS on one port.
    private struct Attempt {
        let port: Int
        let result: Result<ServerReading, ProbeFailure>

        var succeeded: Bool {
            guard case .success = result else { return false }
            return true
        }
    }

    /// The maximum number of ports to try on one host. Otherwise an app could turn the probe into a port scan.
    private static let portLimit = 8

    private let scope: Scope
    private let tlsSurvey: TLSSurvey
    private let httpSurvey: HTTPSurvey

    /// `timeout` applies to each connection, in seconds.
    package init(scope: Scope, caFile: Path?, timeout: Double) throws(InputError) {
        let dialer = Dialer(scope: scope, timeout: timeout)
        self.scope = scope
        tlsSurvey = TLSSurvey(dialer: dialer, client: try TLSClient(caFile: caFile))
        httpSurvey = HTTPSurvey(dialer: dialer)
    }

    /// Makes the resolver look up names exactly as given. This changes the process's environment, so call it before any
    /// threads start.
    package static func confineResolver() {
        Resolver.confine()
    }

    /// Returns one record for each port. Opens one connection at a time.
    package func probe(_ target: ProbeTarget) -> [ProbeRecord] {
        let host = target.host
        guard scope.covers(host) else {
            return target.ports.map { port in
                ProbeRecord(host: host, port: port, outcome: .outOfScope(httpPort: target.httpPort))
            }
        }

        var attempts = target.ports.prefix(Self.portLimit).map { port in attemptTLS(with: host, port: port) }
        let httpAnswer = target.httpPort.flatMap { port in httpSurvey.ask(host, port: port) }

        // Port 443 was only a guess, so its failure is not reported if the host serves TLS on another port.
        if target.assumesDefaultPort, attempts.contains(where: \.succeeded) {
            attempts.removeAll { attempt in attempt.port == DefaultPort.https && !attempt.succeeded }
        }

        var records = attempts.map { attempt in
            let outcome = Self.outcome(of: attempt, host: host, httpAnswer: httpAnswer)
            return ProbeRecord(host: host, port: attempt.port, outcome: outcome)
        }
        for port in target.ports.dropFirst(Self.portLimit) {
            let reason = "the host has more than \(Self.portLimit) ports"
            records.append(ProbeRecord(host: host, port: port, outcome: .skipped(reason)))
        }
        return records
    }

    private func attemptTLS(with host: Host, port: Int) -> Attempt {
        do {
            return Attempt(port: port, result: .success(try tlsSurvey.read(host, port: port)))
        } catch {
            return Attempt(port: port, result: .failure(error))
        }
    }

    private static func outcome(
        of attempt: Attempt, host: Host, httpAnswer: ServerReading.HTTPAnswer?
    ) -> ProbeRecord.Outcome {
        let answersOverHTTP = httpAnswer?.isReply == true

        var reading: ServerReading
        switch attempt.result {
        case .success(let measured):
            reading = measured
        case .failure(.network(.refused)) where answersOverHTTP:
            // A server that responds only over HTTP was still reached, so this is a result and not a failure.
            reading = ServerReading(host: host, port: attempt.port)
        case .failure(let failure):
            if case .outOfBounds = failure { return .skipped(failure.message) }
            guard httpAnswer == .timedOut else { return .failed(failure.message) }
            return .failed("\(failure.message); plain HTTP timed out, so try a longer --timeout")
        }
        reading.http = httpAnswer
        return .read(reading)
    }
}
