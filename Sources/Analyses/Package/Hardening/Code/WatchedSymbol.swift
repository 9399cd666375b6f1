import CheckedBytes

/// A symbol on which some rule turns.
enum WatchedSymbol: String, CaseIterable, Sendable {
    case stackCheckFailure = "___stack_chk_fail"
    case stackGuard = "___stack_chk_guard"
    case accessibleAlways = "_kSecAttrAccessibleAlways"
    case accessibleAlwaysOnThisDevice = "_kSecAttrAccessibleAlwaysThisDeviceOnly"
    case webViewClass = "_OBJC_CLASS_$_UIWebView"
    case webViewMetaclass = "_OBJC_METACLASS_$_UIWebView"
    case swiftRetain = "_swift_retain"
    case swiftRelease = "_swift_release"
    case dartMachineCode = "_kDartVmSnapshotInstructions"
    case dartIsolateCode = "_kDartIsolateSnapshotInstructions"

    /// More than any of the names takes, with its NUL.
    static let maxNameLength = 64

    /// Each name as a file stores it, with its NUL.
    static let storedNames = allCases.map { symbol in (symbol: symbol, name: Bytes(Array(symbol.rawValue.utf8) + [0])) }

    /// The symbol whose whole name starts the bytes.
    init?(startOf names: Bytes) {
        guard let match = Self.storedNames.first(where: { stored in names.starts(with: stored.name) }) else {
            return nil
        }
        self = match.symbol
    }
}
