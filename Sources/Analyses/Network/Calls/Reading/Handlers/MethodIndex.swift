import CheckedBytes
import LoadedCode

/// Finds the code behind a message, where the receiver leaves no doubt of it.
final class MethodIndex {
    /// A selector with more methods than this is too common to belong to one helper.
    private static let maxCandidates = 64
    private static let maxInheritanceDepth = 16

    private let metadata: ObjectiveCMetadata
    private lazy var bySelector = Dictionary(grouping: metadata.methods, by: \.selector)

    init(_ metadata: ObjectiveCMetadata) {
        self.metadata = metadata
    }

    /// The class's own method, or else the only one there is, which it must then inherit. Nil if a subclass has its own.
    func instanceMethod(_ selector: Bytes, of className: Bytes) -> UInt64? {
        let candidates = candidates(for: selector).filter { method in !method.isClassMethod }
        guard !candidates.contains(where: { method in ancestors(of: method.className).contains(className) }) else {
            return nil
        }
        let own = candidates.first { method in method.className == className }
        return (own ?? only(candidates))?.implementation
    }

    private func ancestors(of className: Bytes) -> some Sequence<Bytes> {
        let lineage = sequence(first: className) { [metadata] name in metadata.superclasses[name] }
        return lineage.dropFirst().prefix(Self.maxInheritanceDepth)
    }

    func stepsToLookUp(_ selector: Bytes) -> Int {
        selector.stepsToRead + candidates(for: selector).count * Self.maxInheritanceDepth
    }

    func onlyClassMethod(_ selector: Bytes) -> UInt64? {
        only(candidates(for: selector).filter(\.isClassMethod))?.implementation
    }

    private func candidates(for selector: Bytes) -> [ObjectiveCMetadata.Method] {
        let all = bySelector[selector, default: []]
        return all.count <= Self.maxCandidates ? all : []
    }

    private func only(_ candidates: [ObjectiveCMetadata.Method]) -> ObjectiveCMetadata.Method? {
        candidates.count == 1 ? candidates[0] : nil
    }
}
