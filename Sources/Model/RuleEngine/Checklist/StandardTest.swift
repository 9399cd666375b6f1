/// One test of a standard, with what bears on it. Rules/checklist.md lists them.
package struct StandardTest: Sendable {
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

    package let id: String
    package let title: String
    package let family: String
    package let reads: Reading
    /// What meets the test's own condition.
    package let failing: [Selector]
    /// What a tester must look into.
    package let leads: [Selector]
    package let hints: [Topic]
    package let notes: Notes

    package init(
        id: String, title: String, family: String, reads: Reading, failing: [Selector], leads: [Selector],
        hints: [Topic], notes: Notes
    ) {
        self.id = id
        self.title = title
        self.family = family
        self.reads = reads
        self.failing = failing
        self.leads = leads
        self.hints = hints
        self.notes = notes
    }

    package func asks(about hint: Hint) -> Bool {
        hints.contains(where: hint.topics.contains) || (failing + leads).contains { selector in selector.matches(hint) }
    }
}
