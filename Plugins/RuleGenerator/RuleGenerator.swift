import Libc

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Writes Swift source for the build's plugins. A mistake in any input fails the build.
///
/// - `rules OUTPUT RULES MODULE` writes the folders of RULES that belong to MODULE.
/// - `data OUTPUT FILE...` writes each file as a string.
@main
enum RuleGenerator {
    /// It can see every analysis, so it holds the checklist.
    private static let moduleOfChecklist = "Audit"
    private static let moduleOfDataRules = "Matching"

    static func main() {
        let arguments = Array(CommandLine.arguments.dropFirst())
        do {
            let source: String
            switch (arguments.first, arguments.count) {
            case ("rules", 4): source = try rules(in: arguments[2], of: arguments[3])
            case ("data", 2...): source = try dataFiles(at: arguments.dropFirst(2))
            default: fail("usage: RuleGenerator rules OUTPUT RULES MODULE, or RuleGenerator data OUTPUT FILE...")
            }
            // Debug and release builds share the output. Rewriting it unchanged would make the other one compile again.
            guard source != (try? String(contentsOfFile: arguments[1], encoding: .utf8)) else { return }
            try source.write(toFile: arguments[1], atomically: true, encoding: .utf8)
        } catch {
            fail("\(error)")
        }
    }

    private static func rules(in path: String, of module: String) throws -> String {
        let folders = try RuleFolder.all(in: path)
        switch module {
        case moduleOfChecklist:
            return SwiftSource.checklist(
                of: try checklist(in: path, for: folders), importing: Set(folders.compactMap(\.page.analysis)).sorted(),
                topicsOfData: Set(folders.flatMap(\.topics)))
        case moduleOfDataRules:
            return SwiftSource.dataRules(
                for: folders.filter { folder in folder.page.analysis == nil },
                and: try checklist(in: path, for: folders))
        default:
            let own = folders.filter { folder in folder.page.analysis == module }
            guard !own.isEmpty else { throw BuildError("no rule says \"analysis: \(module)\"", file: path) }
            return SwiftSource.checks(for: own)
        }
    }

    private static func checklist(in rules: String, for folders: [RuleFolder]) throws -> [ChecklistEntry] {
        let path = "\(rules)/\(ChecklistEntry.fileName)"
        let families = Dictionary(uniqueKeysWithValues: folders.map { folder in (folder.id, folder.page.family) })
        return try ChecklistEntry.all(
            in: try String(contentsOfFile: path, encoding: .utf8), file: path, families: families)
    }

    private static func dataFiles(at paths: ArraySlice<String>) throws -> String {
        let files = try paths.map { path in
            let name = URL(filePath: path).deletingPathExtension().lastPathComponent
            return (name, try String(contentsOfFile: path, encoding: .utf8))
        }
        return SwiftSource.dataFiles(files)
    }

    private static func fail(_ message: String) -> Never {
        print(message)
        exit(1)
    }
}

/// A mistake in an input. It prints as a compiler's error, so that editors jump to it.
struct BuildError: Error, CustomStringConvertible {
    let description: String

    init(_ message: String, file: String, line: Int = 1) {
        description = "\(file):\(line): error: \(message)"
    }
}
