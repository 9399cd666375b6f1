import Bundles
import CheckedBytes
import CodeSigning
import Plist
import Support

/// The result of checking one bundle's signatures, CodeResources files and provisioning profile.
struct BundleSigning: Sendable {
    /// Something that is wrong with one file.
    struct Fault: Hashable, Sendable {
        let file: String
        /// From the bundle's root.
        let name: String
        /// A phrase that follows the file's name in a message, such as "its Info.plist was changed".
        let phrase: String
    }

    let executable: String
    let code: SignedCode
    let profile: ProvisioningProfile?
    /// The profile's path, or the executable's if there is no profile.
    let profileFile: String

    private(set) var modifications: [Fault] = []
    private(set) var distrust: [Fault] = []
    private(set) var changedResources: [ResourceChange] = []

    /// Nil without an executable that could be read. `tree` is nil where nothing is to be verified.
    init?(of bundle: AppBundle, in tree: FileTree?, steps: Budget) {
        let units = bundle.files.compactMap(CodeUnit.init).sorted(by: \.file.path)
        guard let process = units.first(where: { unit in unit.isProcess || unit.file.name == bundle.path }) else {
            return nil
        }
        executable = process.file.name
        code = process.code

        let profileFile = bundle.files.first(where: \.isProfile)
        let embedded = profileFile?.facts[EmbeddedProfile.self]
        profile = embedded?.profile
        self.profileFile = profileFile?.name ?? executable
        if let profileFile, let phrase = embedded?.distrust { distrust.append(Fault(in: profileFile, phrase)) }

        guard let tree else { return }
        for unit in units where unit.code.isSigned && !unit.code.isForSimulator {
            // A bare Mach-O was taken out of its bundle, so its Info.plist and CodeResources do not count as missing.
            let isBare = bundle.path == unit.file.name
            let phrases = unit.code.modifications + (isBare ? [] : unit.faultsInBoundFiles(in: tree))
            modifications += phrases.uniqued().map { phrase in Fault(in: unit.file, phrase) }
            distrust += unit.code.distrust.uniqued().map { phrase in Fault(in: unit.file, phrase) }
            changedResources += Self.changes(under: unit, in: tree, steps: steps)
        }
        changedResources = changedResources.uniqued()
    }

    var identity: SigningIdentity {
        SigningIdentity(
            distribution: distribution, entitlements: code.entitlements, team: profile?.team ?? code.team,
            deviceCount: profile?.deviceCount)
    }

    var distribution: Distribution {
        if code.isForSimulator { return .simulator }
        if code.lacksCertificate { return .unsigned }
        if code.signers.contains(where: \.isAppStore) { return .storeDownload }
        guard let profile else { return .unknown }
        if profile.provisionsAllDevices { return .enterprise }
        guard profile.deviceCount != nil else { return .appStore }
        return profile.grants.allowDebugging ? .development : .adHoc
    }

    /// Without a certificate, anyone could have made CodeResources, so it proves nothing and is not checked.
    private static func changes(under unit: CodeUnit, in tree: FileTree, steps: Budget) -> [ResourceChange] {
        guard let folder = unit.folder, unit.binds(.seal), !unit.code.lacksCertificate,
            let file = tree.files(at: "\(SigningReader.sealPath)", under: folder).first,
            let stored = file.facts[StoredSeal.self]
        else { return [] }
        guard let seal = try? stored.seal.get() else { return [ResourceChange(kind: .unreadable, file: file.name)] }
        return SealCheck(seal: seal, folder: folder, executable: unit.file.path, tree: tree).changes(steps: steps)
    }
}

extension BundleSigning.Fault {
    fileprivate init(in file: BundleFile, _ phrase: String) {
        self.init(file: file.name, name: file.innerPath.text, phrase: phrase)
    }
}

extension [PlistEntry] {
    /// Whether `get-task-allow` is true, under its iOS or its macOS name.
    var allowDebugging: Bool {
        contains { entry in
            ["get-task-allow", "com.apple.security.get-task-allow"].contains(entry.key) && entry.value == .boolean(true)
        }
    }
}
