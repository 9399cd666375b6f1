import CheckedBytes

extension BundleFile {
    /// Whether Apple built it, so that no setting of the app's can change it.
    package var isApplesRuntime: Bool { path.namesApplesRuntime }

    /// Whether the file is named like one of the Swift libraries that Xcode copies into an app for older systems.
    package var isSwiftRuntime: Bool { path.namesSwiftRuntime }
}

/// A path, or the install name of a library.
extension Bytes {
    private static let swiftPrefix: StaticString = "libswift"
    /// What Xcode provides for tests, sanitizers and the first watch apps.
    private static let pathsOfApplesTools: [StaticString] = [
        "/XCTest.framework/", "/XCTestCore.framework/", "/XCTestSupport.framework/", "/XCUnit.framework/",
        "/XCUIAutomation.framework/", "/XCTAutomationSupport.framework/", "/IDEBundleInjection.framework/",
        "/Testing.framework/", "/libXCTest", "/libclang_rt.", "/_WatchKitStub/",
    ]

    package var namesApplesRuntime: Bool {
        namesSwiftRuntime || Self.pathsOfApplesTools.contains { part in contains(part) }
    }

    fileprivate var namesSwiftRuntime: Bool {
        guard ends(with: ".dylib") else { return false }
        let fileName = slice(from: (lastIndex(of: "/") ?? -1) + 1)
        guard fileName.starts(with: Self.swiftPrefix) else { return false }
        let module = fileName.slice(from: Self.swiftPrefix.utf8CodeUnitCount)
        // Other lower-case names, such as libswiftlint.dylib, are not Apple's.
        return !module.byte(at: 0).isLowercase || module.equals("os.dylib") || module.equals("simd.dylib")
    }
}
