import Plist
import RuleEngine

/// A key that does not do what its author meant.
package struct ConfigIssue: Sendable {
    package enum Kind: Sendable {
        /// Not one of Apple's keys.
        case unknownKey
        /// One of Apple's keys, at a level where ATS does not read it.
        case misplacedKey
        case invalidValue
        case duplicateKey
    }

    package let kind: Kind
    package let location: KeyLocation
    /// Full sentences that say what is wrong and how ATS treats it.
    package let explanation: Message
    /// A sentence that says what to change.
    package let fix: String
}
