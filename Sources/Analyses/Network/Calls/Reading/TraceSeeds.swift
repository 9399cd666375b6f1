import CallTracing
import CheckedBytes
import LoadedCode
import MachOFormat
import Support

/// What makes a function of one image worth tracing. An image without leads costs no pass over its code.
struct TraceSeeds {
    /// Embedded Swift leaves no section or import to know it by, but a pass over this little code costs nothing.
    private static let smallCodeSize = 256 * Int.kibibyte

    /// The pieces into which `http://`, `https://`, `ws://` and `wss://` fall.
    private static let piecesOfURLs = ConstantFilter(isPieceOfURL)
    private static let piecesOfURLsAndHosts = ConstantFilter { first, second in
        let endsLabel = first.isAlphanumeric && second == "."
        let startsLabel = first == "." && second.isAlphanumeric
        return endsLabel || startsLabel || isPieceOfURL(first, second)
    }

    /// The pointers to imports and selectors.
    private(set) var slots: Set<UInt64> = []
    /// Strings, variables and classes.
    private(set) var data: Set<UInt64> = []
    /// For Swift's small strings.
    private(set) var constants: ConstantFilter?
    private(set) var laxEvaluatorClasses: [UInt64] = []
    /// No handler can accept a certificate unless the image makes a credential for one.
    private(set) var mayAcceptCertificates = false
    private(set) var importsValidationKey = false
    private(set) var makesConnections = false

    init(in image: LoadedImage, wants: CallSiteExtractor.ScanOptions) {
        var loadsURLs = false
        var parameters: [UInt64] = []
        for slot in image.slots(in: CallOfInterest.table) {
            let call = CallOfInterest(row: slot.row)
            if call.isLead { slots.insert(slot.address) }
            switch call {
            case .resolves where wants.sockets: slots.insert(slot.address)
            case .makesTrustCredential: mayAcceptCertificates = true
            case .loadsURL: loadsURLs = true
            case .validationKey: importsValidationKey = true
            case .connects: makesConnections = true
            case .makesPlainParameters, .makesParametersWithTLSOptions, .makesParametersWithTLSBlock:
                parameters.append(slot.address)
            default: break
            }
        }
        if makesConnections { slots.formUnion(parameters) }

        var beginnings = loadsURLs && wants.placesOfURLs ? Bytes.unencryptedBeginnings : []
        if !image.space.regions(named: "__cfstring").isEmpty { beginnings.append(CallOfInterest.validationKeyName) }
        data = image.addresses(ofStringsBeginningWith: beginnings)

        let sections = image.space.regions.map(\.section)
        let hasSwiftMetadata = sections.contains { section in section.name.hasPrefix("__swift") }
        if hasSwiftMetadata {
            laxEvaluatorClasses = ObjectiveCMetadata.classes(named: CallOfInterest.laxEvaluatorClasses, in: image)
            data.formUnion(laxEvaluatorClasses)
        }
        let codeSize = sections.filter(\.holdsCode).reduce(0) { sum, section in sum + section.range.count }
        if hasSwiftMetadata || codeSize <= Self.smallCodeSize {
            constants = wants.hostNames ? Self.piecesOfURLsAndHosts : Self.piecesOfURLs
        }
    }

    func areWorthTracing(in image: LoadedImage) -> Bool {
        guard slots.isEmpty, data.isEmpty else { return true }
        guard let constants else { return false }
        // Code that does not say where its functions start is no gap, if it builds none of the constants.
        return image.hasFunctionStarts || image.mayBuild(anyOf: constants)
    }

    private static func isPieceOfURL(_ first: UInt8, _ second: UInt8) -> Bool {
        (first == ":" && second == "/") || (first == "s" && second == ":")
    }
}
