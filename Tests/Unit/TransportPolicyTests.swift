import Bundles
import Hosts
import Plist
import Support
import Testing
import TransportPolicy

/// The policy of an iOS app with this ATS dictionary.
private func policy(_ ats: PlistValue, sdk: Int = 18, format: PlistDocument.Format = .xml) -> BundlePolicy {
    let document = PlistDocument(format: format, root: [Key.ats: ats])
    let policies = PolicyReader.policies(in: document, file: "Info.plist", isSource: false)
    let target = BuildTarget(platform: .iOS, minimumOS: OSVersion(17), sdk: OSVersion(sdk))
    return BundlePolicy(target: target, primary: policies.plain, others: policies.others)
}

private func decide(
    _ ats: PlistValue, _ host: String, via api: LoadingAPI = .urlSession, os: OSVersion = .newest, sdk: Int = 18
) -> Decision {
    policy(ats, sdk: sdk).decide(Request(Host(host), via: api, on: os))
}

struct TransportPolicyTests {
    // MARK: The order of the steps

    @Test func anOldOSOrSDKHasNoATS() {
        #expect(decide([:], "a.com", os: OSVersion(8, 4)).cause == .osPredatesATS)
        #expect(decide(exceptions(["a.com": strict]), "a.com", sdk: 8).cause == .sdkPredatesATS)
    }

    @Test func anEntryOverridesTheGlobalKey() {
        let ats = optOut + exceptions(["a.com": strict])
        #expect(decide(ats, "a.com").effectivePolicy == .standard)
    }

    @Test func localHostsAreExemptFromIOS10() {
        #expect(decide([:], "printer.local").cause == .localHost)
        #expect(decide([:], "printer.local", os: OSVersion(9)).cause == .standard)
    }

    @Test func localNetworkingAsFalseClosesLocalHosts() {
        #expect(decide([Key.localNetworking: false], "10.0.0.1").cause == .standard)
    }

    @Test func anAddressBehindACarriersNATIsNotLocal() {
        #expect(decide([Key.localNetworking: true], "100.64.0.1").cause == .standard)
    }

    @Test func addressesAreExemptBelowOSOrSDK17() {
        let entryForAddress = exceptions(["8.8.8.8": strict])
        #expect(decide(entryForAddress, "8.8.8.8", os: OSVersion(16, 7)).cause == .address)
        #expect(decide([:], "8.8.8.8", sdk: 16).cause == .address)
    }

    @Test func theKeyForWebContentLiftsOnlyWebViews() {
        let ats: PlistValue = [Key.webContent: true]
        #expect(decide(ats, "a.com", via: .webView).cause == .webContent)
        #expect(decide(ats, "a.com", via: .media).cause == .standard)
    }

    @Test func aFineGrainedKeyCancelsTheGlobalOneFromIOS10() {
        let ats = optOut + [Key.media: false]
        #expect(decide(ats, "a.com").cause == .standard)
        #expect(decide(ats, "a.com", os: OSVersion(9, 3)).cause == .arbitraryLoads)
    }

    @Test func theSystemsOwnFloorRisesWhereBothSDKAndOSAre26() {
        #expect(decide(optOut, "a.com", sdk: 18).effectivePolicy.tlsFloor == .tls10)
        #expect(decide(optOut, "a.com", os: OSVersion(18), sdk: 26).effectivePolicy.tlsFloor == .tls10)
        #expect(policy(optOut, sdk: 26).decideOnAnyOS(Host("a.com")).effectivePolicy.tlsFloor == .tls10)

        let onNewOS = decide(optOut, "a.com", os: OSVersion(26), sdk: 26).effectivePolicy
        #expect(onNewOS.tlsFloor == .tls12)
        #expect(onNewOS.minimumTLS == nil)
    }

    @Test func goingBackToAnOlderSDKLowersThatFloor() {
        let widenings = policy(optOut, sdk: 18).widenings(since: policy(optOut, sdk: 26), for: Host("a.com"))
        #expect(widenings.map(\.aspect) == [.tls])
    }

    @Test(arguments: [PlistValue.boolean(true), .integer(1), .string("YES")])
    func onlyATrueBooleanExtendsPinsToSubdomains(_ value: PlistValue) {
        let ats = pins("a.com", with: [Key.subdomains: value])
        #expect(decide(ats, "api.a.com").isPinned == (value == .boolean(true)))
    }

    // MARK: Entries

    struct MatchCase {
        let host: String
        /// The key of the entry that decides.
        let entry: String?
    }

    @Test(arguments: [
        MatchCase(host: "a.com", entry: "a.com"),
        MatchCase(host: "x.a.com", entry: "a.com"),
        MatchCase(host: "x.pay.a.com", entry: "a.com"),
        MatchCase(host: "pay.a.com", entry: "pay.a.com"),
        MatchCase(host: "x.old.a.com", entry: "old.a.com"),
        MatchCase(host: "nota.com", entry: nil),
        MatchCase(host: "a.com.", entry: nil),
        MatchCase(host: "b.org", entry: "b.org\0x"),
        MatchCase(host: "10.1.2.3", entry: "10/8"),
        MatchCase(host: "10.9.0.1", entry: "10.9.0.0/16"),
        MatchCase(host: "::2", entry: "::/0"),
        MatchCase(host: "x.ls.apple.com", entry: "ls.apple.com"),
        MatchCase(host: "8.8.8.8", entry: nil),
    ])
    func theNearestEntryMatches(_ example: MatchCase) {
        let ats = exceptions([
            "a.com": http + subdomains,
            "pay.a.com": strict,
            "old.a.com": subdomains,
            "b.org\0x": http,
            "10/8": http,
            "10.9.0.0/16": strict,
            "::/0": http,
            "*.nota.com": http,
        ])
        #expect(decide(ats, example.host).entryKey == example.entry)
    }

    // MARK: Doubt

    struct UncertaintyCase {
        let ats: PlistValue
        var host = "a.com"
        let uncertainty: Uncertainty
    }

    @Test(arguments: [
        UncertaintyCase(ats: [Key.arbitraryLoads: "yes"], uncertainty: .invalidValue(key: Key.arbitraryLoads)),
        UncertaintyCase(ats: [Key.arbitraryLoads: 2], uncertainty: .invalidValue(key: Key.arbitraryLoads)),
        UncertaintyCase(ats: optOut + [Key.media: "NO"], uncertainty: .mayCancelArbitraryLoads(key: Key.media)),
        UncertaintyCase(ats: exceptions(["A.com": http]), uncertainty: .keyIsNotLowerCaseASCII(entry: "A.com")),
        UncertaintyCase(
            ats: optOut + exceptions(["A.com": strict]), uncertainty: .keyIsNotLowerCaseASCII(entry: "A.com")),
        UncertaintyCase(
            ats: exceptions(["a.com": http + subdomains]),
            host: "x.y.a.com",
            uncertainty: .subdomainIsSeveralLabelsDeep),
        UncertaintyCase(
            ats: exceptions(["a.com": http + [Key.subdomains: "YES"]]),
            host: "x.a.com",
            uncertainty: .subdomainsIsNoBoolean(entry: "a.com")),
        UncertaintyCase(
            ats: optOut + exceptions(["a.com": [Key.subdomains: "YES"]]),
            host: "x.a.com",
            uncertainty: .subdomainsIsNoBoolean(entry: "a.com")),
    ])
    func doubtTakesTheLessSafeReading(_ example: UncertaintyCase) {
        let decision = decide(example.ats, example.host)
        #expect(decision.effectivePolicy.cleartext)
        #expect(decision.uncertainties == [example.uncertainty])
    }

    @Test(arguments: [true, false])
    func aDuplicateInABinaryPlistCountsAsItsWeakerValue(first: Bool) {
        let ats: PlistValue = [Key.arbitraryLoads: .boolean(first), Key.arbitraryLoads: .boolean(!first)]
        let decision = policy(ats, format: .binary).decide(Request(.unlisted))
        #expect(decision.effectivePolicy.cleartext)
        #expect(decision.uncertainties == [.severalPolicies])
    }

    // MARK: Pins

    @Test func aMalformedPinListBlocksItsHost() {
        #expect(decide(pins("a.com", []), "a.com").isBlockedByPins)
        #expect(!decide(pins("a.com"), "a.com").isBlockedByPins)
    }

    @Test func pinsReachOneLabel() {
        let ats = pins("A.com", with: subdomains)
        #expect(decide(ats, "a.com").isPinned)
        #expect(decide(ats, "x.a.com").isPinned)
        #expect(!decide(ats, "y.x.a.com").isPinned)
    }

    @Test func pinsNeedTheirOS() {
        let ats = pins("A.com", with: subdomains)
        #expect(!decide(ats, "a.com", os: OSVersion(13)).isPinned)
    }
}
