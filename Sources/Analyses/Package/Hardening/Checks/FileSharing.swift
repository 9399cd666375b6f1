import Bundles
import Plist
import RuleEngine

func checkFileSharing(_ context: HardeningContext) -> [Observation] {
    guard let key = context.switchOfDocuments(named: "UIFileSharingEnabled") else { return [] }
    return [
        Observation(
            location: .key(key),
            message: """
                UIFileSharingEnabled is true, so anyone who has the unlocked device can copy and change the app's \
                Documents folder.
                """,
            confidence: Confidence(isCertain: key.steps.last?.value == .boolean(true)))
    ]
}

extension HardeningContext {
    /// Where a key that opens the app's Documents folder is true.
    func switchOfDocuments(named name: String) -> KeyLocation? {
        // The system shares the documents of no other kind of bundle.
        guard bundle.kind == .app, bundle.target.platform != .macOS else { return nil }
        for plist in [bundle.plist] + bundle.standIns {
            let entries = (plist.document.root.entries ?? []).filter { entry in entry.isVariant(of: name) }
            let candidates = entries.resolved(keeping: plist.document.duplicateWinner)
            if let entry = candidates.first(where: \.value.mayCountAsTrue) { return plist.location(of: entry.key) }
        }
        return nil
    }
}

extension PlistEntry {
    /// A key may be for one platform or device, as with `~ipad`.
    fileprivate func isVariant(of name: String) -> Bool {
        key == name || key.hasPrefix(name + "~") || key.hasPrefix(name + "-iphoneos")
    }
}

extension PlistValue {
    fileprivate var mayCountAsTrue: Bool {
        switch self {
        case .boolean(let flag): flag
        case .integer(let number): number != 0
        case .string(let text): ["yes", "true", "1"].contains(text.lowercased())
        default: false
        }
    }
}
