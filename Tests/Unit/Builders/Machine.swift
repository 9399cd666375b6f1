import Foundation

/// The only file of the tests that uses Foundation, whose `Host` would clash with ours.
enum Machine {
    static let repository = URL(filePath: #filePath).appending(path: "../../../..").standardized.path

    static func read(_ path: String) throws -> [UInt8] {
        Array(try Data(contentsOf: URL(filePath: path.hasPrefix("/") ? path : "\(repository)/\(path)")))
    }

    /// What a folder of the repository holds, sorted and without hidden files.
    static func names(in folder: String) throws -> [String] {
        let names = try FileManager.default.contentsOfDirectory(atPath: "\(repository)/\(folder)")
        return names.filter { name in !name.hasPrefix(".") }.sorted()
    }

    static func write(_ content: [UInt8], to path: String) throws {
        let url = URL(filePath: path)
        try FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(content).write(to: url)
    }

    static func withFolder<Value>(_ body: (String) throws -> Value) throws -> Value {
        let folder = FileManager.default.temporaryDirectory.appending(path: "ipa-audit-\(UUID().uuidString)")
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        defer { try? FileManager.default.removeItem(at: folder) }
        return try body(folder.path)
    }

    /// The plist as CoreFoundation reads it, written back in `format`; nil if CoreFoundation rejects it.
    static func plutil(_ content: [UInt8], to format: String = "binary1") throws -> [UInt8]? {
        try withFolder { folder in
            try write(content, to: "\(folder)/in.plist")
            try run(["plutil", "-convert", format, "-o", "\(folder)/out.plist", "\(folder)/in.plist"])
            return try? read("\(folder)/out.plist")
        }
    }

    /// The linker is Debian's, so other systems skip what needs it.
    static let linksForIOS = (try? run([linker, "--version"])) != nil
    private static let linker = "ld64.lld-19"
    private static let stubs = "\(repository)/Samples/Stubs"

    /// An iOS library of one Objective-C file of the repository, which may use the samples' declarations.
    static func compile(_ path: String) throws -> [UInt8] {
        try library(of: ["-Os", "-w", "-include", "\(stubs)/Frameworks.h", "\(repository)/\(path)"])
    }

    /// An iOS library of arm64 assembly.
    static func assemble(_ source: String) throws -> [UInt8] {
        try withFolder { folder in
            try write(Array(source.utf8), to: "\(folder)/code.s")
            return try library(of: ["\(folder)/code.s"])
        }
    }

    private static func library(of arguments: [String]) throws -> [UInt8] {
        try withFolder { folder in
            try run(["clang", "--target=arm64-apple-ios18", "-c", "-o", "\(folder)/code.o"] + arguments)
            try run([
                linker, "-arch", "arm64", "-platform_version", "ios", "18", "18", "-dylib", "-undefined",
                "dynamic_lookup", "\(folder)/code.o", "\(stubs)/System.tbd", "-o", "\(folder)/code",
            ])
            return try read("\(folder)/code")
        }
    }

    /// It throws only if the program is missing.
    private static func run(_ command: [String]) throws {
        let process = Process()
        process.executableURL = URL(filePath: "/usr/bin/env")
        process.arguments = command
        (process.standardOutput, process.standardError) = (FileHandle.nullDevice, FileHandle.nullDevice)
        try process.run()
        process.waitUntilExit()
        guard process.terminationStatus != 127 else { throw CocoaError(.executableNotLoadable) }
    }
}
