import Audit
import Reports
import RuleEngine
import Support

/// `ipa-audit rules`: lists the rules, or shows one in full.
enum RulesCommand {
    static func run(_ invocation: Invocation) throws(InputError) {
        let catalogue = Registry.catalogue.adding(try invocation.userRules())
        let id = invocation.words.first
        let rule = id.flatMap(catalogue.rule)
        if let id, rule == nil { throw InputError("unknown rule \"\(id)\"." + id.suggestion(among: catalogue.ids)) }

        let rules = rule.map { rule in [rule] } ?? catalogue.rules
        try Answer.print(invocation) { style in
            if invocation.format == .json { return RuleReference.json(rules).document }
            if invocation.format == .markdown { return RuleReference.markdown(rules) }
            guard let rule else { return RuleReference.list(rules, style: style) }
            return RuleReference.text(rule, style: style)
        }
    }
}
