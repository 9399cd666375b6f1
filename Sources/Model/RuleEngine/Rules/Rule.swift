/// What a folder of Rules/ says. It is a class because every finding refers to one.
package final class Rule: Sendable {
    /// What a rule needs in order to run.
    package enum Need: String, Sendable {
        case plist
        /// The search of code and resources.
        case code
        /// That, and the following of its calls.
        case calls
        /// A capture of the app's requests.
        case traffic
        /// The config's key of that name.
        case firstPartyDomains, requirePins
        /// A probe of the app's servers.
        case servers
    }

    /// Where a rule's evidence comes from, in the order in which lists show the rules.
    package enum Source: String, CaseIterable, Sendable {
        case configuration, code, team, probe
    }

    /// The rule's prose: Markdown with code spans and nothing else.
    package struct Guidance: Sendable {
        package let summary: String
        package let why: String
        package let verify: String
        package let fix: String
        /// A few lines of code that show the fix.
        package let example: String?
        /// An https URL of a page that says more.
        package let link: String?

        package init(
            summary: String, why: String, verify: String, fix: String, example: String? = nil, link: String? = nil
        ) {
            self.example = example
            self.link = link
            self.summary = summary
            self.why = why
            self.verify = verify
            self.fix = fix
        }
    }

    /// One file of an example bundle.
    package struct ExampleFile: Sendable {
        package let path: String
        /// Nil for a file that is not text.
        package let text: String?

        package init(path: String, text: String?) {
            self.path = path
            self.text = text
        }
    }

    /// The id of the findings that a tester records in the config. No other rule may have it.
    package static let manualID = "manual"

    package let id: String
    package let title: String
    package let severity: Severity
    package let family: String
    package let needs: Need
    /// OWASP's ids, and then the CWEs.
    package let standards: [String]
    /// Whether App Review wants a reason for what the rule finds.
    package let needsReview: Bool
    package let guidance: Guidance
    /// The rule's YAML front matter, if it has a `match`. It is parsed only when code is searched.
    package let definition: String?
    /// A bundle on which the rule fires.
    package let before: [ExampleFile]
    /// The same bundle with the fix applied.
    package let after: [ExampleFile]

    package init(
        id: String, title: String, severity: Severity, family: String, needs: Need, standards: [String],
        needsReview: Bool, guidance: Guidance, definition: String? = nil, before: [ExampleFile], after: [ExampleFile]
    ) {
        self.id = id
        self.title = title
        self.severity = severity
        self.family = family
        self.needs = needs
        self.standards = standards
        self.needsReview = needsReview
        self.guidance = guidance
        self.definition = definition
        self.before = before
        self.after = after
    }

    package var source: Source {
        switch needs {
        case .plist: .configuration
        case .code, .calls, .traffic: .code
        case .firstPartyDomains, .requirePins: .team
        case .servers: .probe
        }
    }
}
