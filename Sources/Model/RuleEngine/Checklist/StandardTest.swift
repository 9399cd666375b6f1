import Support

/// One test of a standard, with the findings and hints that decide it. Rules/checklist.md lists them.
package final class StandardTest: Sendable {
    /// What must have been read before the test can pass. Each level includes those before it.
    package enum Reading: Comparable, Sendable {
        case plist
        /// The load commands, symbols and signatures of the executables, which encryption leaves in the clear.
        case headers
        /// Their strings, and their calls.
        case code
        /// Every resource, and so no archive that stayed closed.
        case files
    }

    /// The findings of a rule, or those of them that have a topic.
    package struct Selector: Sendable {
        package let rule: String
        private let topic: Topic?

        package init(rule: String, topic: Topic?) {
            self.rule = rule
            self.topic = topic
        }

        package func matches(_ finding: Finding) -> Bool {
            finding.rule.id == rule && topic.map(finding.topics.contains) != false
        }

        fileprivate func matches(_ hint: Hint) -> Bool {
            hint.rule == rule && topic.map(hint.topics.contains) != false
        }
    }

    /// What a report says for each outcome. Nil for an outcome that the tool cannot reach.
    package struct Notes: Sendable {
        package let fail: String?
        /// Where to look next.
        package let review: String
        package let pass: String?

        package init(fail: String?, review: String, pass: String?) {
            self.fail = fail
            self.review = review
            self.pass = pass
        }
    }

    /// What a certain match of the test's own `match` makes of the test. With `pass`, having none fails it.
    package enum Meaning: Sendable {
        case fail, review, pass
    }

    package let id: String
    package let title: String
    package let family: String
    /// Such as MASVS-CRYPTO.
    package let category: String
    /// OWASP's testing profiles: L1, L2, R and P.
    package let profiles: [String]
    package let reads: Reading
    package let matchMeans: Meaning
    /// What meets the test's own condition.
    package let failing: [Selector]
    /// What a tester must look into.
    package let leads: [Selector]
    /// Both of those, and the rules that they name.
    package let selectors: [Selector]
    package let rules: [String]
    package let hints: [Topic]
    package let notes: Notes

    package init(
        id: String, title: String, family: String, category: String, profiles: [String], reads: Reading,
        matchMeans: Meaning, failing: [Selector], leads: [Selector],
        hints: [Topic], notes: Notes
    ) {
        self.id = id
        self.title = title
        self.family = family
        self.category = category
        self.profiles = profiles
        self.reads = reads
        self.matchMeans = matchMeans
        self.failing = failing
        self.leads = leads
        selectors = failing + leads
        rules = selectors.map(\.rule).uniqued()
        self.hints = hints
        self.notes = notes
    }

    package func asks(about hint: Hint) -> Bool {
        hint.rule == id || hints.contains(where: hint.topics.contains)
            || selectors.contains { selector in selector.matches(hint) }
    }
}
