import RulePages
import YAML

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// One folder of Rules/: rule.md, and the example bundles before/ and after/.
struct RuleFolder {
    struct ExampleFile {
        let path: String
        /// Nil for a file that is not UTF-8.
        let text: String?
    }

    let id: String
    let page: RulePage
    let before: [ExampleFile]
    let after: [ExampleFile]

    static func all(in rules: String) throws -> [RuleFolder] {
        let names = try FileManager.default.contentsOfDirectory(atPath: rules)
        let ids = names.filter { name in !name.hasPrefix(".") && name != ChecklistEntry.fileName }
        return try ids.sorted().map { id in try RuleFolder(id: id, path: "\(rules)/\(id)") }
    }

    init(id: String, path: String) throws {
        guard RulePage.isValidID(id) else {
            throw BuildError("a rule's id is lower-case words joined by hyphens", file: path)
        }
        let pagePath = "\(path)/\(RulePage.fileName)"
        guard let text = try? String(contentsOfFile: pagePath, encoding: .utf8) else {
            throw BuildError("the file is missing, or is not UTF-8", file: pagePath)
        }
        self.id = id
        do {
            page = try RulePage(text)
        } catch {
            throw BuildError(error.message, file: pagePath, line: error.line)
        }
        before = try Self.example(at: "\(path)/before")
        after = try Self.example(at: "\(path)/after")
    }

    /// The function that applies the rule: `checkTlsLowered` for `tls-lowered`.
    var checkName: String { SwiftSource.identifier("check-" + id) }

    /// The topics that the clauses of its `match` declare.
    var topics: [String] {
        guard let definition = page.definition, let root = try? YAMLNode(parsing: definition) else { return [] }
        return root.values(of: "match").flatMap(\.topics)
    }

    private static func example(at folder: String) throws -> [ExampleFile] {
        let manager = FileManager.default
        var files: [ExampleFile] = []
        for path in (try? manager.subpathsOfDirectory(atPath: folder))?.sorted() ?? [] {
            let type = try manager.attributesOfItem(atPath: "\(folder)/\(path)")[.type] as? FileAttributeType
            guard type == .typeRegular, !path.hasSuffix(".DS_Store") else { continue }
            var text = try? String(contentsOfFile: "\(folder)/\(path)", encoding: .utf8)
            if text?.last?.isNewline == true { text?.removeLast() }
            files.append(ExampleFile(path: path, text: text))
        }
        guard !files.isEmpty else { throw BuildError("the example is missing, or has no files", file: folder) }
        return files
    }
}

extension YAMLNode {
    fileprivate var topics: [String] {
        values(of: "topic").compactMap(\.plainText) + values(of: "any").flatMap(\.topics)
    }

    fileprivate func values(of key: String) -> [YAMLNode] {
        (try? entries())?.first { entry in entry.key == key }?.value.items ?? []
    }
}
