import Bundles

/// What a finding or a hint is about, where a test needs to know more than its rule. Each analysis names its own.
package struct Topic: Hashable, Sendable {
    private let name: String

    package init(_ name: String) {
        self.name = name
    }
}

/// Something that is too common or too slight to be a finding, and that still keeps a test from passing.
package struct Hint: Sendable {
    package let topics: Set<Topic>
    /// The start of a sentence, which a list of the names ends.
    package let lead: String
    /// Such as a host or a function. Nil if the lead says all.
    package let name: String?
    /// The id of the rule that could not decide, if there is one. Each test that asks about that rule gets the hint.
    package let rule: String?
    /// Where in the code it was seen, and the SDK that this belongs to.
    package let location: Location?
    package internal(set) var component: String?
    /// The bundle that it was seen in.
    package internal(set) var bundlePath = ""
    /// Whether it is a certain match of a test's own `match`, which can then decide that test.
    package var isSure = false

    package init(_ topic: Topic, _ lead: String, name: String? = nil) {
        self.init(rule: nil, topics: [topic], lead, name: name)
    }

    package init(rule: String?, topics: Set<Topic>, _ lead: String, name: String?, at location: Location? = nil) {
        self.location = location
        self.rule = rule
        self.topics = topics
        self.lead = lead
        self.name = name
    }
}
