import Plist
import Support
import TransportPolicy

extension PlistValue: ExpressibleByDictionaryLiteral, ExpressibleByArrayLiteral, ExpressibleByStringLiteral,
    ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral
{
    package init(dictionaryLiteral elements: (String, PlistValue)...) {
        self = .dictionary(elements.map { PlistEntry($0, $1) })
    }
    package init(arrayLiteral elements: PlistValue...) { self = .array(elements) }
    package init(stringLiteral text: String) { self = .string(text) }
    package init(booleanLiteral flag: Bool) { self = .boolean(flag) }
    package init(integerLiteral number: Int64) { self = .integer(number) }
}

extension PlistValue {
    static func + (left: PlistValue, right: PlistValue) -> PlistValue {
        .dictionary((left.entries ?? []) + (right.entries ?? []))
    }

    var xml: [UInt8] { Array(PlistWriter.document(body: PlistWriter.lines(of: self)).utf8) }

    /// Keeps the order of keys and their duplicates, which plutil would not.
    var binary: [UInt8] {
        var objects: [[UInt8]] = []
        func add(_ value: PlistValue) -> [UInt8] {
            let index = objects.count
            objects.append([])
            func head(_ kind: UInt8, _ count: Int) -> [UInt8] { [kind | 0xF, 0x12] + big(count, 4) }
            let encoded: [UInt8] =
                switch value {
                case .boolean(let flag): [flag ? 9 : 8]
                case .integer(let number): [0x13] + big(Int(number), 8)
                case .string(let text) where text.utf8.count == text.utf16.count:
                    head(0x50, text.utf8.count) + text.utf8
                case .string(let text): head(0x60, text.utf16.count) + text.utf16.flatMap { big(Int($0), 2) }
                case .array(let elements): head(0xA0, elements.count) + elements.flatMap(add)
                case .dictionary(let entries):
                    head(0xD0, entries.count) + entries.flatMap { add(.string($0.key)) }
                        + entries.flatMap { add($0.value) }
                default: [0]
                }
            objects[index] = encoded
            return big(index, 2)
        }
        _ = add(self)
        return binaryPlist(objects, referenceWidth: 2)
    }

    /// Without positions or order, and with CoreFoundation's winner among duplicates.
    func canonical(keeping winner: DuplicateWinner) -> PlistValue {
        if let elements { return .array(elements.map { $0.canonical(keeping: winner) }) }
        guard let entries = entries?.resolved(keeping: winner) else { return self }
        return .dictionary(
            entries.map { PlistEntry($0.key, $0.value.canonical(keeping: winner)) }.sorted { $0.key < $1.key })
    }

    func shuffled(_ random: inout SeededRandom) -> PlistValue {
        guard let entries else { return self }
        return .dictionary(entries.map { PlistEntry($0.key, $0.value.shuffled(&random)) }.shuffled(using: &random))
    }
}

func binaryPlist(_ objects: [[UInt8]], referenceWidth: Int = 1, offsetWidth: Int = 4) -> [UInt8] {
    var (body, table) = (Array("bplist00".utf8), [UInt8]())
    for object in objects {
        table += big(body.count, offsetWidth)
        body += object
    }
    let trailer = big(0, 6) + big(offsetWidth, 1) + big(referenceWidth, 1) + big(objects.count, 8) + big(0, 8)
    return body + table + trailer + big(body.count, 8)
}

func little(_ value: Int, _ width: Int) -> [UInt8] { (0..<width).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) } }
func big(_ value: Int, _ width: Int) -> [UInt8] { little(value, width).reversed() }

let optOut: PlistValue = [Key.arbitraryLoads: true]
let http: PlistValue = [Key.insecureHTTP: true]
let subdomains: PlistValue = [Key.subdomains: true]
let strict: PlistValue = [:]
let noForwardSecrecy: PlistValue = [Key.forwardSecrecy: false]
let pinA = String(repeating: "A", count: 43) + "="
let pinB = String(repeating: "B", count: 42) + "A="

func tls(_ version: String) -> PlistValue { [Key.minimumTLS: .string(version)] }

func exceptions(_ entries: KeyValuePairs<String, PlistValue>) -> PlistValue {
    [Key.exceptionDomains: .dictionary(entries.map { PlistEntry($0, $1) })]
}

func pins(_ domain: String, _ digests: [String] = [pinA, pinB], with extra: PlistValue = [:])
    -> PlistValue
{
    [Key.pinnedDomains: [domain: [Key.caPins: .array(digests.map { [Key.digest: .string($0)] })] + extra]]
}

extension SeededRandom {
    static let domains = [
        "a.com", "api.a.com", "v2.api.a.com", "b.org", "com", "apple.com", "localhost", "93.184.216.0/24",
        "93.184.216.34",
    ]
    static let hosts = [
        "a.com", "www.a.com", "api.a.com", "x.api.a.com", "v2.api.a.com", "x.v2.api.a.com", "b.org", "x.b.org", "c.com",
        "c.net",
        "www.apple.com", "localhost", "printer.local", "10.0.0.1", "93.184.216.34", "93.184.216.35", "8.8.8.8",
    ]

    /// An ATS dictionary from a small vocabulary, so that entries often overlap.
    mutating func policy() -> PlistValue {
        var ats: PlistValue = [:]
        for key in [Key.arbitraryLoads, Key.webContent, Key.media, Key.localNetworking]
        where chance(key == Key.arbitraryLoads ? 45 : 15) {
            ats = ats + [key: pick([true, true, true, false, "YES", 1])]
        }
        let keys = (Self.domains + ["A.com", "*.a.com"]).filter { _ in chance(22) }
        let entries = keys.map { key in
            let parts = [http, subdomains, noForwardSecrecy, tls(pick(["TLSv1.0", "TLSv1.1", "TLSv1.3", "1.0"]))]
            return PlistEntry(key, parts.filter { _ in chance(40) }.reduce([:], +))
        }
        return ats + [Key.exceptionDomains: .dictionary(entries)] + (chance(20) ? pins(pick(["a.com", "b.org"])) : [:])
    }
}
