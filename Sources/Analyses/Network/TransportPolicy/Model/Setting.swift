import Plist

/// The value of one key, as ATS interprets it.
///
/// Apple has two parsers for these keys, one open source and one closed. Where they may differ, `value` is the less
/// safe interpretation and `isCertain` is false.
package struct Setting<Value: Sendable>: Sendable {
    package let value: Value
    package let isCertain: Bool
    package let location: KeyLocation

    /// Nil if the value is certain.
    var uncertainty: Uncertainty? {
        isCertain ? nil : .invalidValue(key: location.key)
    }

    /// A sentence that says why the value is not certain, or nil if it is.
    package var uncertaintySentence: String? { uncertainty?.sentence }
}

extension Setting<Bool>? {
    /// The setting, if it is present and true.
    package var ifTrue: Setting<Bool>? {
        self?.value == true ? self : nil
    }
}
