import CallTracing
import CheckedBytes
import LoadedCode
import Support

/// The string literals of one image that have some given parts, and the instructions that use them.
struct StringUses {
    struct Use {
        let text: Bytes
        /// An instruction. For a string that only a table leads to, it is the string's own address.
        let site: UInt64
        /// Nil for such a string.
        let function: Range<UInt64>?
    }

    private(set) var all: [Use] = []

    /// `strings` are addresses.
    init(of strings: Set<UInt64>, in context: ImageContext) {
        let image = context.image
        let stringByAddress = image.addresses(leadingTo: strings)
        var unused = strings
        for reference in context.references.references(to: Set(stringByAddress.keys)) where reference.kind != .store {
            guard let string = stringByAddress[reference.target], let text = image.space.cString(at: string),
                let function = context.tracer.functions.function(containing: reference.site),
                image.work.spend(text.stepsToRead)
            else { continue }
            unused.remove(string)
            all += context.callers.places(leadingTo: reference.site, in: function).map { site, function in
                Use(text: Bytes(text), site: site, function: function)
            }
        }
        all += unused.sorted().compactMap { string in
            image.space.cString(at: string).map { text in Use(text: Bytes(text), site: string, function: nil) }
        }
    }
}

extension Bytes {
    /// The parts are in lower case.
    package func containsIgnoringCase(anyOf parts: [Bytes]) -> Bool {
        let text = lowercased
        return parts.contains { part in text.firstIndex(of: part) != nil }
    }
}
