import CheckedBytes
import Support

/// Answers questions about an image's Objective-C classes: which method a message may run, and which instance
/// variable an offset belongs to.
package final class ClassHierarchy {
    package typealias Method = ObjectiveCMetadata.Method

    /// What is known about the receiver of a message.
    package enum Receiver: Equatable {
        /// A class of the image, or one of its instances. With `orSubclass`, an override may run instead.
        case own(Int, isClassObject: Bool, orSubclass: Bool)
        /// An imported class, or one of its instances. Only a category of the image can implement the message.
        case imported(isClassObject: Bool)
        case unknown
    }

    /// A selector with more methods than this is too common to tell anything.
    private static let maxCandidates = 64
    private static let maxInheritanceDepth = 16

    package let metadata: ObjectiveCMetadata
    private let work: Budget
    private lazy var methodsBySelector = Dictionary(grouping: metadata.methods.indices) { [metadata] index in
        metadata.methods[index].selector
    }
    private lazy var methodByAddress = metadata.methods.indices.keyed { [metadata] index in
        metadata.methods[index].implementation
    }
    private lazy var variableByAddress = metadata.variables.indices.keyed { [metadata] index in
        metadata.variables[index].offsetAddress
    }

    init(of image: LoadedImage) {
        metadata = ObjectiveCMetadata(of: image)
        work = image.work
    }

    package func method(at address: UInt64) -> Method? {
        methodByAddress[address].map { index in metadata.methods[index] }
    }

    package func implements(_ selector: Bytes) -> Bool { methodsBySelector[selector] != nil }

    /// The methods of the image that the message may run. Nil if there are too many to tell.
    package func methods(for selector: Bytes, sentTo receiver: Receiver) -> [Method]? {
        guard let indexes = methodsBySelector[selector] else { return [] }
        guard work.spend(indexes.count) else { return nil }
        guard case .own(let start, let isClassObject, let orSubclass) = receiver else {
            guard indexes.count <= Self.maxCandidates else { return nil }
            return indexes.map { index in metadata.methods[index] }.filter { method in
                receiver == .unknown
                    || (method.owner == nil && receiver == .imported(isClassObject: method.isClassMethod))
            }
        }
        var inherited: (distance: Int, index: Int)?
        var overrides: [Method] = []
        let ancestors = lineage(of: start)
        for index in indexes where metadata.methods[index].isClassMethod == isClassObject {
            let owner = metadata.methods[index].owner
            // A category of an imported class, such as NSObject, comes after all of the image's own classes.
            if let distance = owner.map(ancestors.firstIndex) ?? ancestors.count {
                // A category comes later in the list, and replaces the class's own method.
                if distance <= inherited?.distance ?? .max { inherited = (distance, index) }
            } else if orSubclass, let owner, inherits(owner, from: start) {
                overrides.append(metadata.methods[index])
            }
        }
        return (inherited.map { found in [metadata.methods[found.index]] } ?? []) + overrides
    }

    /// The class and those of its superclasses that the image defines, nearest first.
    package func lineage(of start: Int) -> [Int] {
        let all = sequence(first: start) { [metadata] index in metadata.classes[index].superclass }
        return Array(all.prefix(Self.maxInheritanceDepth))
    }

    /// True also for the class itself.
    package func inherits(_ index: Int, from ancestor: Int) -> Bool {
        var current: Int? = index
        for _ in 0..<Self.maxInheritanceDepth {
            guard let known = current, known != ancestor else { break }
            current = metadata.classes[known].superclass
        }
        return current == ancestor
    }

    /// Clang uses constant offsets, and not the offset variables, for a class that inherits from NSObject alone.
    package func hasStaticLayout(_ index: Int) -> Bool {
        lineage(of: index).last.map { root in metadata.classes[root].superclassName.equals("NSObject") } ?? false
    }

    /// The index of the instance variable whose offset the runtime keeps at that address.
    package func variable(withOffsetAt address: UInt64) -> Int? { variableByAddress[address] }

    /// The index of the instance variable that covers a constant offset in an instance of the class.
    package func variable(at offset: Int, of index: Int) -> Int? {
        let candidates = lineage(of: index).lazy.flatMap { [metadata] owner in metadata.classes[owner].variables }
        return candidates.first { candidate in
            let variable = metadata.variables[candidate]
            return work.spend(1) && (variable.offset..<variable.offset + variable.size).contains(offset)
        }
    }
}
