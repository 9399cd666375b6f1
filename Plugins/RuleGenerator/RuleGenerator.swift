import Libc

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// usage: RuleGenerator RULES ANALYSIS OUTPUT
///
/// Writes the folders of RULES that belong to ANALYSIS as Swift, or the checklist for the module that sees every
/// analysis. A mistake in any folder fails the build.
@main
enum RuleGenerator {
    private static let moduleOfChecklist = "Audit"

    static func main() {
        let arguments = CommandLine.arguments
        guard arguments.count == 4 else { fail("usage: RuleGenerator RULES ANALYSIS OUTPUT") }
        do {
            let rules = arguments[1]
            let module = arguments[2]
            let source = module == moduleOfChecklist ? try checklist(in: rules) : try checks(in: rules, of: module)
            try source.write(toFile: arguments[3], atomically: true, encoding: .utf8)
        } catch {
            fail("\(error)")
        }
    }

    private static func checks(in rules: String, of analysis: String) throws -> String {
        let own = try RuleFolder.all(in: rules).filter { folder in folder.page.analysis == analysis }
        guard !own.isEmpty else { throw ConfigIssue("no rule says \"analysis: \(analysis)\"", file: rules) }
        return SwiftSource.checks(for: own)
    }

    private static func checklist(in rules: String) throws -> String {
        let folders = try RuleFolder.all(in: rules)
        let families = Dictionary(uniqueKeysWithValues: folders.map { folder in (folder.id, folder.page.family) })
        let path = "\(rules)/\(ChecklistEntry.fileName)"
        let text = try String(contentsOfFile: path, encoding: .utf8)
        let entries = try ChecklistEntry.all(in: text, file: path, families: families)
        return SwiftSource.checklist(of: entries, importing: Set(folders.map(\.page.analysis)).sorted())
    }

    private static func fail(_ message: String) -> Never {
        print(message)
        exit(1)
    }
}

/// A fault in Rules/. It prints as a compiler's error, so that editors jump to it.
struct ConfigIssue: Error, CustomStringConvertible {
    let description: String

    init(_ message: String, file: String, line: Int = 1) {
        description = "\(file):\(line): error: \(message)"
    }
}
