import CheckedBytes
import Support

/// A Swift type that an image defines. Its descriptor is there for the runtime, so stripping leaves it.
package struct SwiftType {
    /// The layout of a context descriptor, whose pointers are relative.
    private enum Layout {
        static let kindMask: UInt32 = 0x1F
        static let moduleKind: UInt32 = 0
        static let parent: UInt64 = 4
        static let name: UInt64 = 8
        static let accessor: UInt64 = 12
        /// The low bits of a pointer say that it leads to another pointer.
        static let indirectionMask: UInt64 = 3
    }

    private static let maxNesting = 16

    package let module: Bytes
    package let name: Bytes
    /// The function that returns its metadata, which lies among the module's other functions.
    package let accessor: UInt64?

    package static func all(in image: LoadedImage) -> [SwiftType] {
        var types: [SwiftType] = []
        for region in image.space.regions(named: "__swift5_types") {
            for slot in stride(from: region.start, to: region.addresses.upperBound, by: MemoryLayout<Int32>.size) {
                guard image.work.spend(Budget.stepsPerEntry) else { return types }
                if let type = image.directPointer(at: slot).flatMap({ address in SwiftType(at: address, in: image) }) {
                    types.append(type)
                }
            }
        }
        return types
    }

    private init?(at descriptor: UInt64, in image: LoadedImage) {
        func name(of context: UInt64) -> Bytes? {
            image.relativePointer(at: context &+ Layout.name).flatMap(image.space.cString)
        }
        let contexts = sequence(first: descriptor) { context in image.directPointer(at: context &+ Layout.parent) }
        let outermost = contexts.prefix(Self.maxNesting).first { context in
            image.space.bytes(from: context).littleEndian(UInt32.self, at: 0).map { flags in flags & Layout.kindMask }
                == Layout.moduleKind
        }
        // A type that is imported from C has a descriptor in each module that uses it.
        guard let module = outermost.flatMap(name), !module.equals("__C"), let own = name(of: descriptor) else {
            return nil
        }
        self.module = module
        self.name = own
        accessor = image.relativePointer(at: descriptor &+ Layout.accessor).flatMap { address in
            image.holdsCode(at: address) ? address : nil
        }
    }

    fileprivate static func isDirect(_ address: UInt64) -> Bool { address & Layout.indirectionMask == 0 }
}

extension LoadedImage {
    /// Nil for a null pointer, and for one that leads into another image.
    fileprivate func directPointer(at address: UInt64) -> UInt64? {
        relativePointer(at: address).flatMap { target in target != address && SwiftType.isDirect(target) ? target : nil
        }
    }
}
