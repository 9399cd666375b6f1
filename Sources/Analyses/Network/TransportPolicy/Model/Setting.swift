import Plist

/// The value of one key, as ATS takes it.
///
/// Apple has two readers of these keys, one published and one closed. Where they may differ, this is the less safe
/// reading, and it is not certain.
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
