import Bundles
import CheckedBytes
import CodeSigning
import Cryptography
import MachOFormat
import Plist
import RuleEngine
import Support

/// Reads code signatures, provisioning profiles and CodeResources files, and hashes every file.
struct SigningReader: FileReader {
    static let sealPath: StaticString = "_CodeSignature/CodeResources"
    static let profilePaths: [StaticString] = ["embedded.mobileprovision", "Contents/embedded.provisionprofile"]
    private static let profileSigners = [
        "Apple iPhone OS Provisioning Profile Signing", "Mac OS X Provisioning Profile Signing",
    ]

    /// False if the signing family is off, and other families only need the kind of build.
    let verifies: Bool
    let messages: Budget
    let parsing: Budget
    let demands = SealDemands()

    var wantsDebugSymbols: Bool { verifies }
    var budgets: [Budget] { [messages, parsing] }

    func needsContent(of file: inout BundleFile) -> Bool {
        verifies || file.role == .executable || file.isProfile
    }

    func takesFirst(_ file: BundleFile) -> Bool {
        guard verifies, file.isSeal else { return false }
        demands.expectSeal()
        return true
    }

    func read(_ content: OpenFile, of file: inout BundleFile) throws(InputError) {
        if let machO = content.machO, !machO.images.isEmpty {
            file.facts[SignedCode.self] = try code(of: machO, in: content.bytes)
        }
        if file.isProfile { file.facts[EmbeddedProfile.self] = profile(in: try whole(content.bytes)) }
        guard verifies else { return }

        if file.isSeal {
            let seal = try Seal(try whole(content.bytes), parsing: parsing)
            if let seal { demands.note(seal) }
            file.facts[StoredSeal.self] = StoredSeal(seal: seal)
        }
        let mayBeBound = file.isSeal || file.path.endsIgnoringCase(with: "info.plist")
        file.facts[FileHashes.self] = try hashes(of: content.bytes, byEveryAlgorithm: mayBeBound)
    }

    private func whole(_ reader: ByteReader) throws(InputError) -> Bytes {
        guard reader.size <= PlistLimits.bytes else { throw InputError("it is over the limit of 16 MiB") }
        parsing.spend(reader.size)
        return try reader.bytes(at: 0, count: reader.size)
    }

    private func code(of machO: MachOFile, in reader: ByteReader) throws(InputError) -> SignedCode {
        let images = machO.images
        var code = SignedCode(
            statesSimulator: images.allSatisfy(\.isForSimulator),
            isLibrary: images.contains { image in [.dynamicLibrary, .bundle].contains(image.header.fileType) })
        var end = machO.headerSize
        var hasStrayBytes = false
        for image in images {
            if verifies, try !reader.isZero(in: end..<max(end, image.slice.lowerBound)) { hasStrayBytes = true }
            end = image.slice.upperBound
            try SliceVerifier(
                image: image, reader: reader, verifiesPages: verifies, messages: messages, parsing: parsing
            ).add(to: &code)
        }
        if verifies, code.isSigned, hasStrayBytes || end < reader.size {
            code.modifications.append("it has bytes outside its slices")
        }
        return code
    }

    private func profile(in stored: Bytes) -> EmbeddedProfile {
        messages.spend(1)
        guard let message = try? SignedMessage(stored), let content = message.content,
            let profile = try? ProvisioningProfile(content)
        else { return EmbeddedProfile(distrust: "it cannot be read") }

        guard let leaf = message.signer(of: content) else {
            return EmbeddedProfile(profile: profile, distrust: "its CMS signature does not verify")
        }
        // Check the name too: every developer has a certificate that chains to Apple, and must not be able to sign a
        // profile with it.
        let isApples =
            leaf.commonName.map(Self.profileSigners.contains) == true
            && AppleRoots.anchor(leaf, through: message.certificates)
        return EmbeddedProfile(profile: profile, distrust: isApples ? nil : "Apple has not signed it")
    }

    private func hashes(of reader: ByteReader, byEveryAlgorithm: Bool) throws(InputError) -> FileHashes {
        let sha1 = byEveryAlgorithm || demands.mayNeedSHA1 ? Digest(.sha1) : nil
        let sha256 = Digest(.sha256)
        let sha384 = byEveryAlgorithm ? Digest(.sha384) : nil
        try reader.forEachPiece(of: 0..<reader.size) { piece in
            sha1?.update(piece)
            sha256.update(piece)
            sha384?.update(piece)
        }
        return FileHashes(sha1: sha1?.finish(), sha256: sha256.finish(), sha384: sha384?.finish())
    }
}

extension BundleFile {
    fileprivate var isSeal: Bool { path.ends(with: SigningReader.sealPath) }
    var isProfile: Bool { SigningReader.profilePaths.contains(where: innerPath.equals) }
}

extension MachOImage {
    /// Older linkers mark a simulator build only by its CPU type. Info.plist is not consulted, since it may have been
    /// tampered with.
    fileprivate var isForSimulator: Bool {
        switch build?.knownPlatform {
        case .iOSSimulator, .tvOSSimulator, .watchOSSimulator, .visionOSSimulator: true
        case .iOS, .tvOS, .watchOS: header.cpuType == .x86 || header.cpuType == .x64
        default: false
        }
    }
}
