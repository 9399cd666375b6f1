import CheckedBytes
import Files
import RuleEngine
import RulePages
import Support
import YAML

/// Reads the folders that `--rules` names.
package enum UserRules {
    private static let maxPageSize = 256 * Int.kibibyte

    /// Each path is a folder of rules, or one rule's folder. An error names the file and the line.
    package static func load(_ paths: [Path], beside builtIn: Catalogue) throws(InputError) -> [Rule] {
        var loaded: [(rule: Rule, page: Path)] = []
        for path in paths {
            for folder in try folders(in: path) {
                let id = (folder.lastComponent.starts(with: ".") ? folder.resolved ?? folder : folder).lastComponent
                    .text
                guard RulePage.isValidID(id) else {
                    throw InputError(
                        "a rule's folder is named with lower-case words joined by hyphens", file: folder.name)
                }
                let isBuiltIn = builtIn.rule(named: id) != nil || id == Rule.manualID
                guard !isBuiltIn, !loaded.contains(where: { other in other.rule.id == id }) else {
                    throw InputError(
                        "there is already a rule \"\(id)\"; give the folder another name", file: folder.name)
                }
                loaded.append((try rule(id: id, at: page(in: folder)), page(in: folder)))
            }
        }
        let rules = loaded.map(\.rule)
        for (rule, page) in loaded {
            do {
                _ = try Matcher(rule, others: MatchAnalysis.rules + rules)
            } catch {
                throw InputError(error.message, file: page.name, line: error.line)
            }
        }
        return rules
    }

    private static func page(in folder: Path) -> Path { folder.appending(Bytes(RulePage.fileName.utf8)) }

    private static func folders(in path: Path) throws(InputError) -> [Path] {
        guard FileStatus(path)?.kind == .folder else { throw InputError("--rules takes a folder", file: path.name) }
        if FileStatus(page(in: path)) != nil { return [path] }
        let folders: [Path]
        do {
            folders = try FolderEntry.children(of: path).map(\.path).sorted().filter { child in
                FileStatus(child)?.kind == .folder && !child.lastComponent.starts(with: ".")
            }
        } catch {
            throw error.located(in: path.name)
        }
        guard !folders.isEmpty else {
            throw InputError("it holds no rule; each rule is a folder with a \(RulePage.fileName)", file: path.name)
        }
        return folders
    }

    private static func rule(id: String, at path: Path) throws(InputError) -> Rule {
        let content: Bytes
        do {
            content = try File.contents(of: path, limit: maxPageSize)
        } catch {
            throw error.located(in: path.name)
        }
        guard let text = String(validating: content, as: UTF8.self) else {
            throw InputError("it is not UTF-8; save it in that encoding", file: path.name)
        }
        let page: RulePage
        do {
            page = try RulePage(text, isBuiltIn: false)
        } catch {
            throw InputError(error.message, file: path.name, line: error.line)
        }
        return Rule(
            id: id, title: page.title, severity: Severity(rawValue: page.severity) ?? .high, family: page.family,
            needs: Rule.Need(rawValue: page.needs) ?? .calls, standards: page.standards, needsReview: page.needsReview,
            guidance: Rule.Guidance(
                summary: page.summary, why: page.why, verify: page.verify, fix: page.fix, example: page.example,
                link: page.link),
            definition: page.definition, before: [], after: [])
    }
}
