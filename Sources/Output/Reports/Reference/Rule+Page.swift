import RuleEngine
import Support

/// One headed paragraph of a rule's page.
struct Advice {
    let heading: String
    let text: String
}

extension Rule {
    var advice: [Advice] {
        var advice = [
            Advice(heading: "Why it matters", text: guidance.why),
            Advice(heading: "How to confirm", text: guidance.verify),
            Advice(heading: "Fix", text: guidance.fix),
        ]
        if needsReview { advice.append(Advice(heading: "App Review", text: Glossary.appReview)) }
        if !standards.isEmpty { advice.append(Advice(heading: "Standards", text: standards.joined(separator: ", "))) }
        if let link = guidance.link { advice.append(Advice(heading: "More", text: link)) }
        return advice
    }

    /// The rule's page as Markdown. Its two examples are shown as one diff, which makes the fix easy to see.
    var markdownBody: String {
        let bullets = advice.map { advice in "- **\(advice.heading):** \(advice.text)" }
        let example = ["```diff"] + diff(from: before.shortLines, to: after.shortLines) + ["```"]
        let fix = guidance.example.map { code in ["```swift\n\(code)\n```"] } ?? []
        let blocks = [guidance.summary, bullets.joined(separator: "\n")] + fix + [example.joined(separator: "\n")]
        return blocks.dropLast(before.isEmpty ? 1 : 0).joined(separator: "\n\n")
    }
}

extension [Rule.ExampleFile] {
    /// The unindented boilerplate lines that every example plist has.
    private static let plistWrapping = ["<plist", "</plist", "<dict>", "</dict>"]

    var wholeText: String {
        lines { file, lines in lines }.joined(separator: "\n")
    }

    /// The example's lines, without the plist boilerplate.
    var shortLines: [String] {
        lines { file, lines in
            guard file.path.hasSuffix(".plist") else { return lines }
            let inner = lines.filter { line in !Self.plistWrapping.contains(where: line.hasPrefix) }
            return inner.map { line in line.hasPrefix("  ") ? String(line.dropFirst(2)) : line }
        }
    }

    /// The lines of all files, each under its path unless the example is a lone Info.plist.
    private func lines(_ edit: (Rule.ExampleFile, [String]) -> [String]) -> [String] {
        let isLonePlist = map(\.path) == ["Info.plist"]
        return flatMap { file in
            let content = file.text.map { text in edit(file, text.components(separatedBy: "\n")) } ?? ["(binary)"]
            return isLonePlist ? content : ["[\(file.path)]"] + content
        }
    }
}

/// Every line, with a mark on those that were removed or added.
private func diff(from old: [String], to new: [String]) -> [String] {
    var removed: Set<Int> = []
    var inserted: Set<Int> = []
    for change in new.difference(from: old) {
        switch change {
        case .remove(let index, _, _): removed.insert(index)
        case .insert(let index, _, _): inserted.insert(index)
        }
    }

    var lines: [String] = []
    var oldIndex = 0
    var newIndex = 0
    while oldIndex < old.count || newIndex < new.count {
        if removed.contains(oldIndex) {
            lines.append("- " + old[oldIndex])
            oldIndex += 1
        } else if inserted.contains(newIndex) {
            lines.append("+ " + new[newIndex])
            newIndex += 1
        } else {
            lines.append("  " + old[oldIndex])
            oldIndex += 1
            newIndex += 1
        }
    }
    return lines
}
