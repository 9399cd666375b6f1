import Bundles
import CheckedBytes
import Hosts
import Plist

extension Policy {
    /// WKWebView is reported to ignore pins before this version of iOS.
    private static let firstIOSWithPinnedWebViews = OSVersion(15, 5)

    /// The one function that decides a request. docs/ats.md gives the evidence for each step.
    package func decide(_ request: Request, target: BuildTarget) -> Decision {
        guard request.os >= target.milestones.ats else {
            return Decision(liftedBy: .osPredatesATS)
        }

        var decision = decideEffectivePolicy(request, target: target)
        if request.os < target.milestones.niap { decision.effectivePolicy.requiresNIAP = false }
        if !request.host.name.utf8.allSatisfy(\.isASCII) {
            decision.uncertainties.append(.hostIsNotASCII)
        }
        if request.os >= target.milestones.pins {
            applyPins(to: &decision, for: request, on: target.platform)
        }
        return decision
    }

    /// A matching domain exception overrides the global keys. If it is uncertain which exception matches, or whether
    /// any does, the least safe of the possible outcomes is used.
    private func decideEffectivePolicy(_ request: Request, target: BuildTarget) -> Decision {
        guard !target.sdkPredatesATS else {
            return Decision(liftedBy: .sdkPredatesATS)
        }

        let entriesApply = request.host.address == nil || request.os >= target.milestones.addresses
        let lookup = entriesApply ? exceptions.matches(for: request.host) : .noMatch
        guard let nearest = lookup.matches.first else {
            return decideWithoutEntry(request, target: target)
        }

        let uncertainty = lookup.matches.lazy.compactMap(\.uncertainty).first ?? .severalKeysNameHost
        var decision = Decision(by: nearest, globalNIAP: niap)
        for match in lookup.matches.dropFirst() {
            decision = decision.merged(with: Decision(by: match, globalNIAP: niap), uncertainty: uncertainty)
        }
        if !lookup.isSettled {
            decision = decision.merged(with: decideWithoutEntry(request, target: target), uncertainty: uncertainty)
        }
        return decision
    }

    /// Decides a request that matches no domain exception, from the global keys and the system's minimum TLS version.
    private func decideWithoutEntry(_ request: Request, target: BuildTarget) -> Decision {
        var decision = decideByGlobalKeys(request, target: target)
        decision.effectivePolicy.setSystemFloor(to: target.systemTLS(on: request.os))
        return decision
    }

    private func decideByGlobalKeys(_ request: Request, target: BuildTarget) -> Decision {
        // The first ATS release has only `NSAllowsArbitraryLoads`. No key overrides it, and no host is exempt.
        guard request.os >= target.milestones.fineGrainedKeys else {
            guard let key = arbitraryLoads.ifTrue else { return standardDecision }
            return Decision(liftedBy: .arbitraryLoads, key: key)
        }

        let isLocal = request.host.isLocal
        if isLocal, localNetworking?.value != false {
            return Decision(liftedBy: .localHost)
        }
        if request.host.address != nil, min(request.os, target.assumedSDK) < target.milestones.addresses {
            return Decision(liftedBy: .address)
        }
        if request.api == .webView, let key = webContent.ifTrue {
            return Decision(liftedBy: .webContent, key: key)
        }
        if request.api == .media, let key = media.ifTrue {
            return Decision(liftedBy: .media, key: key)
        }
        if let key = optOut {
            var decision = Decision(liftedBy: .arbitraryLoads, key: key)
            if let canceller = uncertainCancellers.first {
                decision.uncertainties.append(.mayCancelArbitraryLoads(key: canceller.key))
            }
            return decision
        }

        var decision = standardDecision
        if isLocal {
            decision.uncertainties.append(.localHostsMayStayOpen)
        }
        return decision
    }

    /// The default decision. If `NSAllowsArbitraryLoads` is true, its location is the key that overrides that.
    private var standardDecision: Decision {
        let triesToOptOut = arbitraryLoads.ifTrue != nil
        return Decision(
            effectivePolicy: .standard.requiring(niap), cause: .standard,
            location: triesToOptOut ? cancellers.first : nil)
    }

    /// Pins apply regardless of the effective policy, even where ATS is off.
    private func applyPins(to decision: inout Decision, for request: Request, on platform: Platform) {
        let pinnedDomains = pins.applying(to: request.host)
        decision.isPinned = pinnedDomains.contains(where: \.isWorking)
        decision.isBlockedByPins = !pinnedDomains.allSatisfy(\.isWorking)

        let mayIgnorePins = request.api == .webView && platform == .iOS && request.os < Self.firstIOSWithPinnedWebViews
        if decision.isPinned, mayIgnorePins {
            decision.isPinned = false
            decision.uncertainties.append(.webViewMayIgnorePins)
        }
    }
}

extension Decision {
    /// A decision that ATS does not apply to the request. `key` is the setting that turns ATS off, if any.
    fileprivate init(liftedBy cause: Cause, key: Setting<Bool>? = nil) {
        self.init(effectivePolicy: .unrestricted, cause: cause, location: key?.location)
        if let uncertainty = key?.uncertainty {
            uncertainties.append(uncertainty)
        }
    }

    /// The decision made by one matching domain exception.
    fileprivate init(by match: ExceptionTable.Match, globalNIAP: NIAPVersion?) {
        let entry = match.entry
        let effectivePolicy = entry.effectivePolicy.requiring(entry.niap ?? globalNIAP)
        if match.isBuiltIn {
            self.init(effectivePolicy: effectivePolicy, cause: .builtInEntry(entry.key), location: nil)
        } else {
            self.init(effectivePolicy: effectivePolicy, cause: .entry(entry.key), location: entry.location)
        }

        let possibleUncertainties = [
            entry.insecureHTTP?.uncertainty,
            entry.minimumTLS?.uncertainty,
            entry.forwardSecrecy?.uncertainty,
            match.uncertainty,
        ]
        uncertainties = possibleUncertainties.compactMap(\.self)
        if match.depth > 1 {
            uncertainties.append(.subdomainIsSeveralLabelsDeep)
        }
    }
}

extension EffectivePolicy {
    /// Apple does not say whether NIAP or an exception that lowers TLS wins, so the weaker of the two is assumed.
    fileprivate func requiring(_ niap: NIAPVersion?) -> EffectivePolicy {
        var policy = self
        policy.requiresNIAP = (niap ?? .exempt) != .exempt && tlsFloor >= .tls12 && forwardSecrecy
        return policy
    }
}
