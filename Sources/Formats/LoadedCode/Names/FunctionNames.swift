import CheckedBytes
import Redaction
import Support

/// Names for people: a function goes by its Objective-C method, or else by its symbol.
extension LoadedImage {
    package func name(ofFunctionAt address: UInt64) -> String? {
        if let method = classes.method(at: address) { return name(of: method) }
        guard let symbol = symbols.name(at: address) else { return nil }
        work.spend(symbol.count)
        return symbol.readableName
    }

    package func name(of method: ObjectiveCMetadata.Method) -> String {
        work.spend(method.className.stepsToRead + method.selector.stepsToRead)
        return method.name.truncated(to: Bytes.maxReadableLength)
    }
}

extension Bytes {
    fileprivate static let maxReadableLength = 200

    /// A symbol as people read it: demangled if it is Swift's, and named after its function if it is a block.
    package var readableName: String {
        let name = SwiftName.readable(self) ?? enclosingFunctionOfBlock.map { name in "block in \(name)" } ?? text
        return name.truncated(to: Self.maxReadableLength)
    }

    /// Nil for a placeholder.
    package var functionName: String? { isPlaceholder ? nil : readableName }

    /// Whether it is what `strip` or the outliner leaves in place of a name.
    var isPlaceholder: Bool { isEmpty || starts(with: "<redacted") || starts(with: "OUTLINED_FUNCTION") }

    /// Clang calls a block `__14-[Client load]_block_invoke_2`.
    private var enclosingFunctionOfBlock: String? {
        guard starts(with: "__"), let end = firstIndex(of: "_block_invoke") else { return nil }
        let start = firstIndex { byte in byte != "_" && !byte.isDigit } ?? 0
        return slice(from: start, to: end).text
    }
}
