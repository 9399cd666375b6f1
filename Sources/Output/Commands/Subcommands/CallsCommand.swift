import Audit
import Bundles
import CallListing
import Files
import Gate
import Reports
import RuleEngine
import Support

/// `ipa-audit calls`: lists each call of some APIs, with its function and its arguments.
enum CallsCommand {
    static func run(_ invocation: Invocation) throws(InputError) -> Verdict {
        let names = Array(invocation.words.dropFirst())
        guard names.allSatisfy({ name in name.contains { character in character.isLetter } }) else {
            throw InputError("calls takes the names of functions or selectors, such as CCCrypt or setObject:forKey:")
        }
        var settings = AuditSettings(today: .today)
        settings.families = []
        var options = Auditor.Options()
        options.threads = try invocation.jobs()
        options.features = CallListing.request(for: names)

        let debugSymbols = try invocation.debugSymbols()
        let inputs = Input.expand(invocation.operands[0])
        var inspections = inputs.flatMap(Auditor(settings: settings, options: options).inspect)
        for index in inspections.indices {
            if inspections[index].isBarePlist {
                inspections[index].errors.append(InputError("a bare plist has no code"))
            }
            let missing = inspections[index].bundles.flatMap(\.coverage.gaps).filter { gap in gap.reason == .missing }
            for error in inspections[index].errors
                + missing.map({ gap in InputError("the executable is missing", file: gap.file) })
            {
                Console.say(error.describe(in: inspections[index].path))
            }
        }
        var listing = CallListing(of: inspections)
        for inspection in inspections {
            var symbolicator = Symbolicator(for: inspection, given: debugSymbols)
            if symbolicator.isUseful { listing.symbolicate(by: symbolicator.sources(of: listing.locations)) }
            for warning in symbolicator.warnings { Console.say(warning.describe(in: inspection.path)) }
        }
        try Answer.print(invocation, inputs: inputs.compactMap(\.path) + invocation.paths(.dsym)) { style in
            invocation.format == .json ? listing.json.document : text(of: listing, names: names, style: style)
        }
        return inspections.allSatisfy(\.errors.isEmpty) ? .pass : .incomplete
    }

    private static func text(of listing: CallListing, names: [String], style: TextStyle) -> String {
        var page = TextPage(style)
        for file in listing.items.grouped(by: \.file) {
            page.heading(file.key)
            for item in file.members {
                page.line("  \(place(of: item))")
                page.paragraph("\(item.api)(\(arguments(of: item)))", indent: 4)
                for caller in item.callers {
                    page.paragraph("from \(place(of: caller)): \(arguments(of: caller))", indent: 6)
                }
            }
            page.blank()
        }
        let count = listing.items.isEmpty ? "No call" : listing.items.count.counting("call")
        page.paragraph("\(count) of \(names.listed(conjunction: "or")).")
        for file in listing.unexplained.grouped(by: \.file) {
            let symbols = file.members.map(\.name).listed()
            page.paragraph("\(file.key.lastPathComponent) names \(symbols), and may have calls that were not found.")
        }
        if let note = listing.unfollowed.note(ending: "calls there may be missing") { page.paragraph(note) }
        return page.text
    }

    private static func place(of item: CallListing.Item) -> String {
        "0x\(String(item.address, radix: 16))" + (item.function.map { name in " in \(name)" } ?? "")
            + (item.source.map { line in " (\(line.file):\(line.lineNumber ?? 1))" } ?? "")
    }

    private static func arguments(of item: CallListing.Item) -> String {
        item.arguments.map(\.text).joined(separator: ", ")
    }
}
