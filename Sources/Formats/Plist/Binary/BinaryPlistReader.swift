import CheckedBytes
import Support

/// Reads `bplist00`.
///
/// Many collections may share one object, so a small file can expand to a huge tree. Each object is therefore parsed
/// once, but counts against the limits each time that it is used.
struct BinaryPlistReader {
    /// A value, with the size of the tree that it expands to.
    private struct Object {
        var value: PlistValue
        var valueCount = 1
        /// The bytes of all its strings and data.
        var textSize = 0
        /// Its levels of collections, which is 0 for a leaf.
        var height = 0

        var isCollection: Bool { height > 0 }

        /// Adds what a member of this collection costs.
        mutating func count(member: Object) throws(InputError) {
            valueCount += member.valueCount
            textSize += member.textSize
            height = max(height, member.height + 1)
            guard valueCount <= PlistLimits.values else { throw PlistLimits.tooManyValues }
            guard textSize <= PlistLimits.expandedText else { throw PlistLimits.tooMuchText }
            guard height <= PlistLimits.nesting else { throw PlistLimits.tooDeep }
        }
    }

    /// A string of up to this many bytes needs no memory of its own, and is cheaper to read again than to remember.
    private static let smallTextSize = 15
    /// The width of the integers that hold what is too large for an `Int64`.
    private static let wideIntegerWidth = 16
    private static let unknownType = InputError("the binary plist has an object of unknown type")

    private let layout: BinaryPlistLayout
    private var objectsByOffset: [Int: Object] = [:]
    /// The offsets of the collections that enclose the object being read.
    private var openCollections: Set<Int> = []
    /// Running totals of the work done. Distinct objects may overlap in the file, so the limits are checked while
    /// reading, before any parent adds up its members.
    private var copiedTextSize = 0
    private var memberCount = 0

    private init(layout: BinaryPlistLayout) {
        self.layout = layout
    }

    static func read(_ file: Bytes) throws(InputError) -> PlistValue {
        let layout = try BinaryPlistLayout(file)
        var reader = BinaryPlistReader(layout: layout)
        return try reader.readObject(index: layout.rootIndex).value
    }

    private mutating func readObject(index: Int) throws(InputError) -> Object {
        let offset = try layout.offset(ofObject: index)
        if let known = objectsByOffset[offset] { return known }

        var cursor = layout.cursor(atObjectOffset: offset)
        let marker = try ObjectMarker(readingFrom: &cursor)
        let object: Object
        if marker.isCollection {
            guard openCollections.insert(offset).inserted else { throw InputError("the binary plist holds itself") }
            guard openCollections.count <= PlistLimits.nesting else { throw PlistLimits.tooDeep }
            object = try readCollection(marker, from: &cursor)
            openCollections.remove(offset)
        } else {
            object = try readLeaf(marker, from: &cursor)
        }

        if object.isCollection || object.textSize > Self.smallTextSize {
            objectsByOffset[offset] = object
        }
        return object
    }

    // MARK: Collections

    private mutating func readCollection(
        _ marker: ObjectMarker, from cursor: inout ByteCursor
    ) throws(InputError) -> Object {
        switch marker.kind {
        case .array, .set:
            let count = try readMemberCount(marker, from: &cursor)
            return try readArray(count: count, from: &cursor)
        case .dictionary:
            let count = try readMemberCount(marker, from: &cursor)
            return try readDictionary(count: count, from: &cursor)
        default:
            throw Self.unknownType
        }
    }

    private mutating func readMemberCount(
        _ marker: ObjectMarker, from cursor: inout ByteCursor
    ) throws(InputError) -> Int {
        let count = try marker.readCount(from: &cursor)
        memberCount += count
        guard memberCount <= PlistLimits.values else { throw PlistLimits.tooManyValues }
        return count
    }

    private mutating func readArray(count: Int, from references: inout ByteCursor) throws(InputError) -> Object {
        var array = Object(value: .array([]), height: 1)
        var elements: [PlistValue] = []
        for _ in 0..<count {
            let element = try followReference(from: &references)
            try array.count(member: element)
            elements.append(element.value)
        }
        array.value = .array(elements)
        return array
    }

    /// A dictionary refers to all its keys, and then to all its values.
    private mutating func readDictionary(
        count: Int, from keyReferences: inout ByteCursor
    ) throws(InputError) -> Object {
        var valueReferences = keyReferences
        try valueReferences.skip(count * layout.referenceWidth)

        var dictionary = Object(value: .dictionary([]), height: 1)
        var entries: [PlistEntry] = []
        for _ in 0..<count {
            let member = try followReference(from: &valueReferences)
            let key = try followReference(from: &keyReferences)
            guard !key.isCollection else { throw InputError("the binary plist has a collection as a key") }
            dictionary.textSize += key.textSize
            try dictionary.count(member: member)
            // Any leaf may be a key. A key that is not a string gets a name that matches no real key.
            let name = key.value.string ?? "(\(key.value.typeName))"
            entries.append(PlistEntry(name, member.value))
        }
        dictionary.value = .dictionary(entries)
        return dictionary
    }

    private mutating func followReference(from references: inout ByteCursor) throws(InputError) -> Object {
        let index = try references.integer(layout.referenceWidth)
        return try readObject(index: index)
    }

    // MARK: Leaves

    private mutating func readLeaf(_ marker: ObjectMarker, from cursor: inout ByteCursor) throws(InputError) -> Object {
        switch marker.kind {
        case .constant:
            return Object(value: try Self.constant(marker))
        case .integer:
            return Object(value: .integer(try Self.readInteger(width: marker.width, from: &cursor)))
        case .real:
            return Object(value: .real(try Self.readReal(width: marker.width, from: &cursor)))
        case .date where marker.width == MemoryLayout<Double>.size:
            try cursor.skip(marker.width)
            return Object(value: .other(type: "date"))
        case .uid:
            try cursor.skip(marker.detail + 1)
            return Object(value: .other(type: "UID"))
        case .data:
            let content = try readContent(marker, of: UInt8.self, from: &cursor)
            return Object(value: .data(Array(content)), textSize: content.count)
        case .asciiString:
            let content = try readContent(marker, of: UInt8.self, from: &cursor)
            // CoreFoundation reads these strings as Latin-1. Nearly all are ASCII, which needs no conversion.
            let text = content.allSatisfy(\.isASCII) ? content.text : try TextEncoding.latin1.decode(content)
            return Object(value: .string(text), textSize: content.count)
        case .utf16String:
            let content = try readContent(marker, of: UInt16.self, from: &cursor)
            // CoreFoundation accepts an unpaired surrogate here, so that is not an error.
            let text = String(decoding: TextEncoding.utf16BigEndian.toUTF8(content), as: UTF8.self)
            return Object(value: .string(text), textSize: content.count)
        default:
            throw Self.unknownType
        }
    }

    /// The bytes of a string or of data, whose marker counts them in units of this type.
    private mutating func readContent<Unit>(
        _ marker: ObjectMarker, of unit: Unit.Type, from cursor: inout ByteCursor
    ) throws(InputError) -> Bytes {
        let unitCount = try marker.readCount(from: &cursor)
        let content = try cursor.take(unitCount * MemoryLayout<Unit>.size)
        copiedTextSize += content.count
        guard copiedTextSize <= PlistLimits.expandedText else { throw PlistLimits.tooMuchText }
        return content
    }

    private static func constant(_ marker: ObjectMarker) throws(InputError) -> PlistValue {
        switch ObjectMarker.Constant(rawValue: marker.detail) {
        case .null: .other(type: "null")
        case .false: .boolean(false)
        case .true: .boolean(true)
        case nil: throw unknownType
        }
    }

    /// Only an 8-byte integer can be negative. For a 16-byte integer, the low half is used, clamped to `Int64`.
    private static func readInteger(width: Int, from cursor: inout ByteCursor) throws(InputError) -> Int64 {
        let wordWidth = MemoryLayout<UInt64>.size
        switch width {
        case ...wordWidth:
            return Int64(bitPattern: try cursor.unsigned(width))
        case wideIntegerWidth:
            try cursor.skip(wordWidth)
            return Int64(clamping: try cursor.unsigned(wordWidth))
        default:
            throw unknownType
        }
    }

    private static func readReal(width: Int, from cursor: inout ByteCursor) throws(InputError) -> Double {
        switch width {
        case MemoryLayout<Float>.size:
            let bits = UInt32(try cursor.unsigned(width))
            return Double(Float(bitPattern: bits))
        case MemoryLayout<Double>.size:
            return Double(bitPattern: try cursor.unsigned(width))
        default:
            throw unknownType
        }
    }
}
