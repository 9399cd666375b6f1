import Bundles
import Extraction
import RuleEngine
import Support
import Unpacker

/// Reads inputs, and has every analysis learn what it can of them. Several threads may use one auditor.
package struct Auditor: Sendable {
    package struct Options: Sendable {
        package var searchesCode = true
        /// Makes an executable that is encrypted or missing an error.
        package var requiresCode = false
        package var hashesInput = false
        /// For the members of one input.
        package var threads = 1
        /// Further evidence that could not be read, which leaves every audit incomplete.
        package var standingErrors: [InputError] = []
        /// What to extract from the code, beside what the analyses ask for.
        package var features = FeatureRequest()

        package var debugSymbols = DebugSymbols()

        package init() {}
    }

    package let engine: RuleEngine
    package var options: Options
    /// Nil if the code is not searched.
    private let extractor: FeatureExtractor?
    private let memory = MemoryPool()

    package init(settings: AuditSettings, options: Options = Options()) {
        engine = RuleEngine(catalogue: Registry.catalogue, settings: settings)
        self.options = options
        extractor = options.searchesCode ? FeatureExtractor(for: engine.analyses, adding: options.features) : nil
    }

    /// Inspects one input and runs the rules on it.
    package func audit(_ input: Input) -> [Assessment] {
        inspect(input).map { inspection in
            var assessment = engine.assess(inspection)
            var symbolicator = Symbolicator(for: inspection, given: options.debugSymbols)
            if symbolicator.isUseful {
                let locations = assessment.bundles.flatMap(\.findings).flatMap(\.locations)
                assessment.symbolicate(by: symbolicator.sources(of: locations))
            }
            assessment.inspection.warnings += symbolicator.warnings
            return assessment
        }
    }

    /// Reads one input, judging a file by its content. Whatever cannot be read is in `errors`; nothing is thrown.
    /// Each archive of an app inside the input has an inspection of its own. There is always at least one.
    package func inspect(_ input: Input) -> [Inspection] {
        let containers = ContainerReader(
            analyses: engine.analyses, extractor: extractor, options: options, memory: memory)
        var inspections = InputReader(containers: containers, options: options).read(input)

        var standingErrors = options.standingErrors
        let appCount = inspections.count { inspection in !inspection.bundles.isEmpty }
        if appCount > 1, engine.settings.needsOneApp {
            standingErrors.append(InputError("--traffic belongs to one app, but \(input.name) holds \(appCount)"))
        }
        let budgets = InputBudgets()
        for index in inspections.indices { conclude(&inspections[index], adding: standingErrors, budgets: budgets) }
        return inspections
    }

    private func conclude(_ inspection: inout Inspection, adding standingErrors: [InputError], budgets: InputBudgets) {
        extractor?.conclude(&inspection)
        for analysis in engine.analyses { analysis.conclude(&inspection, budgets: budgets) }
        if options.requiresCode { inspection.errors += Self.missingCode(in: inspection) }
        inspection.errors = (inspection.errors + standingErrors).uniqued()
    }

    private static func missingCode(in inspection: Inspection) -> [InputError] {
        if inspection.isBarePlist { return [InputError("a bare plist has no code, and --require-code is set")] }
        return inspection.bundles.flatMap(\.coverage.gaps).map { gap in
            InputError("the executable is \(gap.reason.rawValue), and --require-code is set", file: gap.file)
        }
    }
}
