import CheckedBytes
import CodeSigning
import Cryptography
import MachOFormat
import Plist
import Support

/// Reads the signature of one slice, and verifies the slice's bytes against it.
struct SliceVerifier {
    /// Real signatures are under 2% of the size of the code.
    private static let maxSignatureSize = 64 * Int.mebibyte
    /// For the CMS message and for each form of the entitlements.
    private static let maxPartSize = 256 * Int.kibibyte

    let image: MachOImage
    let reader: ByteReader
    /// False where only the identity is wanted.
    let verifiesPages: Bool
    let messages: Budget
    let parsing: Budget

    /// A damaged signature is recorded as a modification. This throws only if the file cannot be unpacked.
    func add(to code: inout SignedCode) throws(InputError) {
        let range: Range<Int>?
        do {
            range = try image.range(of: .codeSignature)
        } catch {
            return code.noteDamage(error)
        }
        guard let range else { return code.lacksCertificate = true }
        guard range.count <= Self.maxSignatureSize else {
            return code.noteDamage(InputError("its signature is too large"))
        }

        let stored = try reader.bytes(in: range)
        let signature: CodeSignature
        do {
            signature = try CodeSignature(stored)
            try readEntitlements(of: signature, into: &code)
        } catch {
            return code.noteDamage(error)
        }
        code.isSigned = true
        readSigner(of: signature, into: &code)
        for directory in signature.directories { readSlots(of: directory, in: signature, into: &code) }
        guard verifiesPages else { return }

        if range.upperBound < image.slice.upperBound { code.modifications.append("it has bytes after its signature") }
        let isFromStore = code.isFromStore
        for directory in signature.directories {
            if let fault = try faultInPages(of: directory, signatureStart: range.lowerBound, isFromStore: isFromStore) {
                // The other directories would only say the same.
                return code.modifications.append(fault)
            }
        }
    }

    /// The OS reads the DER entitlements if there are any, so they take precedence over the XML. Those that no directory
    /// binds could be anyone's, and do not count.
    private func readEntitlements(of signature: CodeSignature, into code: inout SignedCode) throws(InputError) {
        var entries: [PlistEntry] = []
        for slot in [CodeSignature.Slot.entitlements, .derEntitlements] {
            guard let content = signature.content(of: slot), !content.isEmpty else { continue }
            guard signature.directories.allSatisfy({ directory in directory.hash(of: slot) != nil }) else {
                code.modifications.append("it has entitlements that its signature does not cover")
                code.isUnread = true
                continue
            }
            let part = try afforded(content)
            entries += slot == .entitlements ? try Entitlements.read(xml: part) : try Entitlements.read(der: part)
        }
        let own = entries.resolved(keeping: .last)
        // If slices differ, a Boolean entitlement counts as true if it is true in any slice.
        let earlier = code.entitlements.filter { entry in entry.value != .boolean(false) }
        code.entitlements = (earlier + own + code.entitlements).resolved(keeping: .first)
    }

    private func afforded(_ part: Bytes) throws(InputError) -> Bytes {
        guard part.count <= Self.maxPartSize else { throw InputError("a part of its signature is too large") }
        parsing.spend(part.count)
        return part
    }

    private func readSlots(of directory: CodeDirectory, in signature: CodeSignature, into code: inout SignedCode) {
        code.newestVersion = max(code.newestVersion, directory.version)
        code.statedTeam = code.statedTeam ?? directory.team
        code.shortHashes.append(directory.shortHash)
        for slot in CodeSignature.Slot.allCases {
            guard let expected = directory.hash(of: slot) else { continue }
            if !slot.isEmbedded {
                code.bindings.append(.init(slot: slot, algorithm: directory.algorithm, hash: Array(expected)))
            } else if signature.blob(in: slot).map(directory.algorithm.digest)?.starts(with: expected) != true {
                code.modifications.append("its \(slot.contentName) were changed")
                if slot == .entitlements || slot == .derEntitlements { code.isUnread = true }
            }
        }
    }

    // MARK: The signer

    private func readSigner(of signature: CodeSignature, into code: inout SignedCode) {
        guard let stored = signature.message else { return code.lacksCertificate = true }
        code.hasMessage = true
        guard messages.spend(1), !parsing.isExceeded else { return }
        guard let message = try? SignedMessage(try afforded(stored)) else {
            code.isUnread = true
            return code.distrust.append("its CMS signature cannot be read")
        }
        guard let leaf = message.signer(of: signature.directories[0].bytes) else {
            return code.distrust.append("its CMS signature does not verify")
        }

        let leadsToApple = AppleRoots.anchor(leaf, through: message.certificates)
        if !leadsToApple { code.distrust.append("its certificate does not lead to Apple") }
        if !signature.directories.dropFirst().allSatisfy(message.binds) {
            code.distrust.append("it has a code directory that is not signed")
        }
        let signer = Signer(leaf, leadsToApple: leadsToApple)
        if !signer.maySignCode { code.distrust.append("its certificate is not one for signing code") }
        code.signers.append(signer)
    }

    // MARK: Pages

    private func faultInPages(of directory: CodeDirectory, signatureStart: Int, isFromStore: Bool) throws(InputError)
        -> String?
    {
        let start = image.slice.lowerBound
        guard directory.codeLimit == signatureStart - start else {
            return "its signature does not cover all of its code"
        }

        let digest = Digest(directory.algorithm)
        var changed = 0
        var onlyWhereDumpsDiffer = true
        for index in 0..<directory.pageCount {
            let pageStart = start + index * directory.pageSize
            let page = pageStart..<min(pageStart + directory.pageSize, signatureStart)
            try reader.forEachPiece(of: page, digest.update)
            guard !digest.finish().starts(with: directory.hash(ofPage: index)) else { continue }
            changed += 1
            // A decrypted dump changes only `cryptid` in the load commands, and the pages that were encrypted.
            if pageStart >= image.headerEnd, image.encryptable?.overlaps(page) != true { onlyWhereDumpsDiffer = false }
        }
        guard changed > 0 else { return nil }
        let isDump = isFromStore && image.encrypted == nil && image.encryptable != nil && onlyWhereDumpsDiffer
        return isDump ? "it is a decrypted dump of a store download" : "\(changed.counting("page")) of its code changed"
    }
}

extension SignedCode {
    fileprivate mutating func noteDamage(_ error: InputError) {
        isSigned = true
        hasMessage = true
        isUnread = true
        modifications.append(error.message)
    }
}

extension CodeSignature.Slot {
    /// What an embedded slot holds, as a plural noun.
    fileprivate var contentName: String {
        switch self {
        case .requirements: "requirements"
        case .entitlements, .derEntitlements: "entitlements"
        default: "launch constraints"
        }
    }
}

extension SignedMessage {
    /// The OID prefix of Apple's signed attributes that list code directories: 1.2.840.113635.100.9.
    private static let listIdentifier = Bytes([0x2A, 0x86, 0x48, 0x86, 0xF7, 0x63, 0x64, 0x09])

    /// Whether the signed attributes list this alternate code directory, by its full hash in DER or its CDHash in a
    /// plist. Some signing tools write no list, and devices accept that. Every directory must match the code in any
    /// case.
    fileprivate func binds(_ directory: CodeDirectory) -> Bool {
        guard attributes.firstIndex(of: Self.listIdentifier) != nil else { return true }
        let inPlist = Bytes(Base64.encode(directory.shortHash).utf8)
        return [Bytes(directory.algorithm.digest(of: directory.bytes)), inPlist].contains { hash in
            attributes.firstIndex(of: hash) != nil
        }
    }
}
