import Hosts
import Servers
import Testing
import TransportPolicy

struct ServerReadingTests {
    struct ServerCase {
        let offers: [ServerReading.Offer]
        var keyBits = 2048
        var signatureHash = "SHA256"
        /// The summary of the narrowest allowance, or nil if no exception would do.
        let needs: String?
    }

    private static func offer(_ version: TLSVersion, _ kind: ServerReading.SuiteKind) -> ServerReading.Offer {
        ServerReading.Offer(version: version, kind: kind, suite: "")
    }

    @Test(arguments: [
        ServerCase(offers: [offer(.tls13, .standard), offer(.tls10, .rsa)], needs: "HTTPS, TLS 1.2+"),
        ServerCase(offers: [offer(.tls12, .rsa), offer(.tls12, .otherForwardSecret)], needs: "no forward secrecy"),
        ServerCase(
            offers: [offer(.tls11, .standard), offer(.tls11, .rsa), offer(.tls10, .standard)], needs: "TLS 1.1"),
        ServerCase(offers: [offer(.tls12, .standard)], keyBits: 1024, needs: nil),
        ServerCase(offers: [offer(.tls12, .standard)], keyBits: 2047, needs: "HTTPS, TLS 1.2+"),
        ServerCase(offers: [offer(.tls12, .standard)], signatureHash: "SHA1", needs: nil),
        ServerCase(offers: [offer(.tls12, .otherForwardSecret)], needs: nil),
    ])
    func aServerGetsTheNarrowestException(_ server: ServerCase) {
        let leaf = ServerReading.Certificate(
            subject: "", keyType: "RSA", keyBits: server.keyBits, signatureHash: server.signatureHash, pin: pinA)
        var reading = ServerReading(host: Host("a.com"), port: DefaultPort.https)
        reading.offers = server.offers
        reading.chain = [leaf]

        #expect(reading.narrowestPolicy?.summary == server.needs)
        let needsNoException = reading.narrowestPolicy == .standard
        #expect(reading.unmetDemands.isEmpty == needsNoException)
    }

    struct LifetimeCase {
        /// In Unix time.
        let start: Int
        let hours: Int
        let hasSystemRoot: Bool
        let isAccepted: Bool
    }

    private static let march2018 = 1_519_862_400
    private static let july2019 = 1_561_939_200
    private static let september2020 = 1_598_918_400

    @Test(arguments: [
        LifetimeCase(start: july2019 - 1, hours: 9000 * 24, hasSystemRoot: false, isAccepted: true),
        LifetimeCase(start: july2019, hours: 825 * 24 + 1, hasSystemRoot: false, isAccepted: true),
        LifetimeCase(start: july2019, hours: 825 * 24 + 2, hasSystemRoot: false, isAccepted: false),
        LifetimeCase(start: march2018 - 1, hours: 9000 * 24, hasSystemRoot: true, isAccepted: true),
        LifetimeCase(start: march2018, hours: 826 * 24, hasSystemRoot: true, isAccepted: false),
        LifetimeCase(start: september2020 - 1, hours: 825 * 24, hasSystemRoot: true, isAccepted: true),
        LifetimeCase(start: september2020, hours: 398 * 24, hasSystemRoot: true, isAccepted: true),
        LifetimeCase(start: september2020, hours: 398 * 24 + 1, hasSystemRoot: true, isAccepted: false),
    ])
    func eachLimitOnALeafsLifetimeAppliesFromItsDay(_ example: LifetimeCase) {
        var leaf = ServerReading.Certificate(
            subject: "", keyType: "EC", keyBits: 256, signatureHash: "SHA256", pin: pinA)
        leaf.notBefore = example.start
        leaf.notAfter = example.start + example.hours * 3600
        var reading = ServerReading(host: Host("a.com"), port: DefaultPort.https)
        reading.offers = [Self.offer(.tls13, .standard)]
        reading.chain = [leaf]
        reading.hasSystemRoot = example.hasSystemRoot

        #expect(reading.meetsDefaultATS == example.isAccepted)
    }
}
