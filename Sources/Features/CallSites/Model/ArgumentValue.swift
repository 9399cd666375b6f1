import CallTracing
import CheckedBytes

/// One value that an argument can have.
package indirect enum ArgumentValue: Hashable, Sendable {
    case unknown
    case null
    /// A number, or an `NSNumber` or `CFBoolean` that holds it.
    case integer(UInt64)
    /// A string or some bytes. Unless `isWhole`, only the beginning is known.
    case text(Bytes, isWhole: Bool)
    /// A constant, a function or a class that a framework exports.
    case symbol(String)
    case dictionary([Entry], isComplete: Bool)
    /// A buffer of which some bytes are known. Each element is a byte, or nil.
    case partialBytes([UInt8?])
    /// A block, a closure or a function of the image. `words` are the constant words of a block.
    case code(UInt64, words: [Value])
    /// What a call returned. The value itself is not known.
    case result(Origin)

    package struct Entry: Hashable, Sendable {
        /// The string, or the name of the imported constant.
        package let key: String
        package let value: Argument
    }

    package struct Origin: Hashable, Sendable {
        /// The symbol or the selector.
        package let call: Bytes
        /// Set if a query names that API.
        package let api: API?
        package let arguments: [Argument]
        package let receiver: ArgumentValue
        /// Whether the call made a new object, which then is no other call's result.
        package let isCreation: Bool

        package subscript(name: String) -> Argument {
            api?.signature.index(of: name).map { index in arguments[index] } ?? [.unknown]
        }
    }

    /// Whether the value itself is known in full.
    package var isConstant: Bool {
        switch self {
        case .null, .integer, .symbol, .code: true
        case .text(_, let isWhole): isWhole
        case .dictionary(let entries, let isComplete):
            isComplete && entries.allSatisfy { entry in entry.value.allSatisfy(\.isConstant) }
        case .unknown, .partialBytes, .result: false
        }
    }

    /// A whole string, or the name of an imported constant, which most often is also its content.
    package var string: String? {
        switch self {
        case .text(let bytes, isWhole: true): bytes.text
        case .symbol(let name): name
        default: nil
        }
    }

    package var origin: Origin? {
        guard case .result(let origin) = self else { return nil }
        return origin
    }
}

/// The values that an argument can have at one call. It is never empty.
package typealias Argument = [ArgumentValue]
