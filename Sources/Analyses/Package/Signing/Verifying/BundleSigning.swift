import Bundles
import CheckedBytes
import CodeSigning
import Plist
import Redaction
import RuleEngine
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
    private(set) var unsignedLibraries: [Fault] = []
    private(set) var foreignLibraries: [Fault] = []
    /// The files whose signatures could not be read, or whose entitlements are not the signed ones.
    private(set) var unreadSignatures: [String] = []

    /// Nil without an executable that could be read. `tree` is nil where nothing is to be verified.
    init?(of bundle: AppBundle, in tree: FileTree?, steps: Budget) {
        let units = bundle.files.having(SignedCode.self).compactMap(CodeUnit.init).sorted(by: \.file.path)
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

        // Anyone can write "simulator" into a header, so that excuses only code without a certificate.
        let statesSimulator = statesSimulator
        for unit in units where unit.code.isSigned && (!statesSimulator || unit.code.hasMessage) {
            // A bare Mach-O was taken out of its bundle, so its Info.plist and CodeResources do not count as missing.
            let isBare = bundle.path == unit.file.name
            let phrases = unit.code.modifications + (isBare ? [] : unit.faultsInBoundFiles(in: tree))
            modifications += phrases.uniqued().map { phrase in Fault(in: unit.file, phrase) }
            distrust += unit.code.distrust.uniqued().map { phrase in Fault(in: unit.file, phrase) }
            changedResources += Self.changes(under: unit, in: tree, steps: steps)
            if unit.code.isUnread { unreadSignatures.append(unit.name) }
        }
        changedResources = changedResources.uniqued()
        if !code.lacksCertificate { judgeLibraries(among: units, isForMac: bundle.target.platform == .macOS) }
    }

    var identity: SigningIdentity {
        SigningIdentity(
            distribution: distribution, entitlements: code.entitlements, team: profile?.team ?? code.team,
            deviceCount: profile?.deviceCount)
    }

    var distribution: Distribution {
        if isForSimulator { return .simulator }
        if code.lacksCertificate { return .unsigned }
        if code.isFromStore { return .storeDownload }
        guard let profile else { return .unknown }
        if profile.provisionsAllDevices { return .enterprise }
        guard profile.deviceCount != nil else { return .appStore }
        return profile.grants.allowDebugging ? .development : .adHoc
    }

    /// False if a certificate shows that the header was changed.
    var isForSimulator: Bool { statesSimulator && (!code.hasMessage || code.modifications.isEmpty) }

    /// Xcode gives a simulator build no profile.
    private var statesSimulator: Bool { code.statesSimulator && profileFile == executable }

    /// The system loads only libraries that the process's own team, or Apple, has signed.
    private mutating func judgeLibraries(among units: [CodeUnit], isForMac: Bool) {
        let added = Set(changedResources.filter { change in change.kind == .added }.map(\.file))
        let acceptsAnyTeam = isForMac && code.entitlements.disableLibraryValidation
        for unit in units where unit.code.isLibrary && unit.file.name != executable {
            if unit.code.lacksCertificate {
                // Xcode 8 left a debugger's copy of Swift's runtime beside the executable, which nothing loads.
                let isLeftOver = unit.file.isSwiftRuntime && unit.file.role == .resource
                guard !added.contains(unit.file.name), !isLeftOver else { continue }
                let phrase = unit.code.isSigned ? "its signature has no certificate" : "it has no signature"
                unsignedLibraries.append(Fault(in: unit.file, phrase))
            } else if let team = unit.code.team, let own = code.team, team != own, !unit.code.isApples, !acceptsAnyTeam
            {
                foreignLibraries.append(Fault(in: unit.file, "it is signed by the team \(team.truncated(to: 40))"))
            }
        }
    }

    /// Without a certificate, anyone could have made CodeResources, so it proves nothing and is not checked.
    private static func changes(under unit: CodeUnit, in tree: FileTree, steps: Budget) -> [ResourceChange] {
        guard let folder = unit.folder, unit.binds(.seal), unit.code.hasMessage,
            let file = tree.files(at: "\(SigningReader.sealPath)", under: folder).first,
            let stored = file.facts[StoredSeal.self]
        else { return [] }
        guard let seal = stored.seal else { return [ResourceChange(kind: .unreadable, file: file.name)] }
        return SealCheck.changes(to: seal, in: folder, executable: unit.file.path, tree: tree, steps: steps)
    }
}

extension BundleSigning.Fault {
    fileprivate init(in file: BundleFile, _ phrase: String) {
        self.init(file: file.name, name: file.innerPath.text, phrase: phrase)
    }

    var evidence: Evidence { .remark("\(name): \(phrase)", file: file) }
}

extension [PlistEntry] {
    /// Whether `get-task-allow` is true, under its iOS or its macOS name.
    var allowDebugging: Bool { grant("get-task-allow") || grant("com.apple.security.get-task-allow") }

    fileprivate var disableLibraryValidation: Bool { grant("com.apple.security.cs.disable-library-validation") }

    private func grant(_ key: String) -> Bool {
        contains { entry in entry.key == key && entry.value == .boolean(true) }
    }
}
