import CheckedBytes
import Support

/// The classes that an image defines, with their methods, categories and instance variables. It includes Swift classes.
package struct ObjectiveCMetadata {
    package struct Class {
        /// As it is stored, so mangled for a Swift class.
        package let name: Bytes
        /// An index of `classes`. Nil if the superclass is imported.
        package fileprivate(set) var superclass: Int?
        package let superclassName: Bytes
        /// Indexes of `variables`.
        package let variables: Range<Int>
    }

    package struct Method {
        package let className: Bytes
        /// An index of `classes`. Nil for a category of an imported class.
        package let owner: Int?
        package let category: Bytes?
        package let isClassMethod: Bool
        package let selector: Bytes
        package let implementation: UInt64
    }

    package struct InstanceVariable {
        /// An index of `classes`.
        package let owner: Int
        /// The address of the global in which the runtime keeps the offset.
        package let offsetAddress: UInt64
        /// The offset that the compiler assumed.
        package let offset: Int
        package let size: Int
    }

    /// The offsets of the fields that are read.
    private enum Layout {
        static let metaclass: UInt64 = 0
        static let superclass: UInt64 = 8
        static let classData: UInt64 = 32
        /// The runtime keeps flags in the low bits of that pointer.
        static let classDataFlags: UInt64 = 7
        static let nameInData: UInt64 = 24
        static let methodsInData: UInt64 = 32
        static let variablesInData: UInt64 = 48

        static let categoryClass: UInt64 = 8
        static let categoryMethods: UInt64 = 16
        static let categoryClassMethods: UInt64 = 24

        static let countInList: UInt64 = 4
        static let listHeaderSize: UInt64 = 8
        static let listIsRelative: UInt32 = 0x8000_0000
        /// A method is three fields: its selector, its types and its implementation.
        static let fieldsInMethod: UInt64 = 3

        static let variableSize: UInt64 = 32
        static let sizeInVariable: UInt64 = 28
    }

    package private(set) var classes: [Class] = []
    package private(set) var methods: [Method] = []
    package private(set) var variables: [InstanceVariable] = []
    package private(set) var classByAddress: [UInt64: Int] = [:]

    private unowned let image: LoadedImage

    init(of image: LoadedImage) {
        self.image = image
        var addresses: [UInt64] = []
        for slot in image.pointerSlots(inSectionsNamed: "__objc_classlist") {
            guard image.work.spend(Budget.stepsPerEntry) else { return }
            if let address = image.pointer(at: slot), readClass(at: address) { addresses.append(address) }
        }
        for (index, address) in addresses.enumerated() {
            classes[index].superclass = image.pointer(at: address &+ Layout.superclass).flatMap { parent in
                classByAddress[parent]
            }
        }
        for list in ["__objc_catlist", "__objc_catlist2"] {
            for slot in image.pointerSlots(inSectionsNamed: list) {
                guard image.work.spend(Budget.stepsPerEntry) else { return }
                if let address = image.pointer(at: slot) { readCategory(at: address) }
            }
        }
    }

    /// The name of each of the image's classes, with its address. It reads no methods.
    package static func forEachClass(in image: LoadedImage, _ body: (_ name: Bytes, _ address: UInt64) -> Void) {
        for slot in image.pointerSlots(inSectionsNamed: "__objc_classlist") {
            guard image.work.spend(1) else { return }
            if let address = image.pointer(at: slot), let name = name(ofClassAt: address, in: image) {
                body(name, address)
            }
        }
    }

    private static func data(ofClassAt address: UInt64, in image: LoadedImage) -> UInt64? {
        image.pointer(at: address &+ Layout.classData).map { pointer in pointer & ~Layout.classDataFlags }
    }

    private static func name(ofClassAt address: UInt64, in image: LoadedImage) -> Bytes? {
        guard let data = data(ofClassAt: address, in: image) else { return nil }
        return image.pointer(at: data &+ Layout.nameInData).flatMap(image.space.cString)
    }

    private func name(ofClassStoredAt slot: UInt64) -> Bytes {
        switch image.word(at: slot) {
        case .imported(let index): image.imports[index].importedClassName ?? image.imports[index]
        case .number(let own): Self.name(ofClassAt: own, in: image) ?? .empty
        case nil: .empty
        }
    }

    /// Returns whether it added a class.
    private mutating func readClass(at address: UInt64) -> Bool {
        guard let name = Self.name(ofClassAt: address, in: image), let data = Self.data(ofClassAt: address, in: image)
        else { return false }
        let index = classes.count
        let firstVariable = variables.count
        readVariables(listedAt: data &+ Layout.variablesInData, of: index)
        classes.append(
            Class(
                name: name, superclassName: self.name(ofClassStoredAt: address &+ Layout.superclass),
                variables: firstVariable..<variables.count))
        classByAddress[address] = index

        readMethods(listedAt: data &+ Layout.methodsInData, of: name, owner: index, isClassMethod: false)
        if let metaclass = image.pointer(at: address &+ Layout.metaclass),
            let data = Self.data(ofClassAt: metaclass, in: image)
        {
            classByAddress[metaclass] = index
            readMethods(listedAt: data &+ Layout.methodsInData, of: name, owner: index, isClassMethod: true)
        }
        return true
    }

    private mutating func readCategory(at address: UInt64) {
        let category = image.pointer(at: address).flatMap(image.space.cString) ?? .empty
        let name = name(ofClassStoredAt: address &+ Layout.categoryClass)
        let owner = image.pointer(at: address &+ Layout.categoryClass).flatMap { own in classByAddress[own] }
        for (list, isClassMethod) in [(Layout.categoryMethods, false), (Layout.categoryClassMethods, true)] {
            readMethods(
                listedAt: address &+ list, of: name, owner: owner, category: category, isClassMethod: isClassMethod)
        }
    }

    private mutating func readVariables(listedAt slot: UInt64, of owner: Int) {
        guard let list = image.pointer(at: slot), let count = number(at: list &+ Layout.countInList) else { return }
        for index in 0..<UInt64(count) {
            let entry = list + Layout.listHeaderSize + index * Layout.variableSize
            guard image.work.spend(Budget.stepsPerEntry), let size = number(at: entry + Layout.sizeInVariable) else {
                return
            }
            guard let address = image.pointer(at: entry) else { continue }
            variables.append(
                InstanceVariable(
                    owner: owner, offsetAddress: address, offset: Int(number(at: address) ?? 0), size: Int(size)))
        }
    }

    private mutating func readMethods(
        listedAt slot: UInt64, of className: Bytes, owner: Int?, category: Bytes? = nil, isClassMethod: Bool
    ) {
        guard let list = image.pointer(at: slot), let flags = number(at: list),
            let count = number(at: list &+ Layout.countInList)
        else { return }
        let isRelative = flags & Layout.listIsRelative != 0
        let fieldSize = UInt64(isRelative ? MemoryLayout<Int32>.size : LoadedImage.pointerSize)

        for index in 0..<UInt64(count) {
            let entry = list + Layout.listHeaderSize + index * Layout.fieldsInMethod * fieldSize
            let lastField = entry + (Layout.fieldsInMethod - 1) * fieldSize
            // A relative list points to a reference to the selector, and the other kind to the selector itself.
            let selectorSlot = isRelative ? image.relativePointer(at: entry) : entry
            guard image.work.spend(Budget.stepsPerEntry),
                let selector = selectorSlot.flatMap(image.pointer).flatMap(image.space.cString)
            else { return }
            guard let code = isRelative ? image.relativePointer(at: lastField) : image.pointer(at: lastField) else {
                continue
            }
            image.work.spend(selector.stepsToRead)
            methods.append(
                Method(
                    className: className, owner: owner, category: category, isClassMethod: isClassMethod,
                    selector: selector, implementation: code))
        }
    }

    private func number(at address: UInt64) -> UInt32? {
        image.space.bytes(from: address).littleEndian(UInt32.self, at: 0)
    }
}

extension ObjectiveCMetadata.Method {
    /// "-[Client load:]".
    package var name: String {
        var owner = className.text + (category.map { category in "(\(category.text))" } ?? "")
        // Swift numbers the categories of its extensions, and a number would not outlive a rebuild.
        if let swiftClass = SwiftName.readable(className) { owner = swiftClass }
        return "\(isClassMethod ? "+" : "-")[\(owner) \(selector.text)]"
    }
}

extension Bytes {
    /// `NSURL` for the symbol `OBJC_CLASS_$_NSURL`.
    package var importedClassName: Bytes? {
        let prefix: StaticString = "OBJC_CLASS_$_"
        return starts(with: prefix) ? slice(from: prefix.utf8CodeUnitCount) : nil
    }
}
