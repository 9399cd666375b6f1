import Audit
import Bundles
import Files
import Gate
import Redaction
import Reports
import Support

/// Prints the one answer of a command that is no audit.
enum Answer {
    /// `inputs` are the paths that the answer must not be written over.
    static func print(_ invocation: Invocation, inputs: [Path] = [], _ text: (TextStyle) -> String) throws(InputError) {
        let path = invocation.has(.help) ? nil : invocation.path(.output)
        let destination = try Destination(OutputPlace(path ?? OutputPlace.standardOutputPath, sparing: inputs))
        destination.write(text(TextStyle(color: invocation[.color], isStandardOutput: destination.isStandardOutput)))
        try destination.finish()
    }

    /// Answers for one bundle of the app that the first operand names, if that bundle could be read.
    static func print(
        aboutBundleOf invocation: Invocation, _ text: (AppBundle, TextStyle) -> String
    ) throws(InputError) -> Verdict {
        let app = invocation.operands[0]
        let inputs = Input.expand(app)
        guard inputs.count == 1 else {
            throw InputError("\(invocation.command.rawValue) takes one app, but \(app.name) holds \(inputs.count)")
        }
        let inspections = try Auditor(invocation).inspect(inputs[0])
        let apps = inspections.filter { inspection in !inspection.bundles.isEmpty }
        guard apps.count <= 1 else {
            throw InputError("\(invocation.command.rawValue) takes one app, but \(app.name) holds \(apps.count)")
        }
        for inspection in inspections {
            for error in inspection.errors + inspection.warnings { Console.say(error.describe(in: inspection.path)) }
        }
        let isComplete = inspections.allSatisfy(\.errors.isEmpty)

        guard let inspection = apps.first else { return .incomplete }
        guard !inspection.isBareExecutable else {
            Console.say(
                "\(inspection.path): there is no Info.plist, so the app's policy is unknown; name the whole app")
            return .incomplete
        }
        guard let bundle = bundle(named: invocation[.bundle], in: inspection) else {
            guard isComplete else { return .incomplete }
            let labels = inspection.bundles.map(\.label).listed(limit: 20)
            throw InputError("the app has no bundle \"\(invocation[.bundle] ?? "")\"; it has \(labels)")
        }
        let read = inputs.compactMap(\.path) + invocation.paths(.traffic)
        try print(invocation, inputs: read) { style in text(bundle, style) }
        return isComplete ? .pass : .incomplete
    }

    private static func bundle(named name: String?, in inspection: Inspection) -> AppBundle? {
        if let name { return inspection.bundles.first { bundle in bundle.label == name || bundle.path == name } }
        // An extension must not answer for an app whose own plist is unreadable.
        return inspection.main?.origin == .nested ? nil : inspection.main
    }
}

extension JSON {
    /// As the whole of an answer.
    var document: String { text() + "\n" }
}
