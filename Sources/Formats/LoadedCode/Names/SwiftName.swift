import CheckedBytes

/// Turns a mangled Swift symbol into the path of what it names, such as `Shop.Client.load`.
///
/// The runtime's `swift_demangle` also prints every type, and types can refer to earlier ones, so a crafted symbol of
/// a hundred bytes keeps it busy for ever. A path without types also makes a subject that outlives a change of them.
package struct SwiftName {
    private static let prefixes: [StaticString] = ["$s", "$S", "$e", "_T0"]
    /// Class names in Objective-C's metadata, and all symbols before Swift 4, put the kinds before the names.
    private static let oldPrefix: StaticString = "_T"
    /// The letters that follow the name of a class, a structure, an enumeration and a protocol.
    private static let typeKinds: StaticString = "CVOP"
    private static let maxWords = 26
    private static let maxIdentifierLength = 200
    private static let maxDigits = 4

    private let symbol: Bytes
    private var offset: Int
    /// A later identifier can name these by a letter.
    private var words: [Bytes] = []

    /// Nil if the symbol is not Swift's, or has no name in it.
    package static func readable(_ symbol: Bytes) -> String? {
        var path: [String] = []
        if let prefix = prefixes.first(where: { prefix in symbol.starts(with: prefix) }) {
            var reader = SwiftName(symbol: symbol, offset: prefix.utf8CodeUnitCount)
            path = reader.path()
        } else if symbol.starts(with: oldPrefix) {
            // A specialised function has the symbol of the original after a header.
            let original = symbol.slice(from: symbol.starts(with: "_TTS") ? symbol.firstIndex(of: "__T") ?? 0 : 0)
            var reader = SwiftName(symbol: original, offset: original.firstIndex(where: \.isDigit) ?? original.count)
            path = reader.oldPath()
        }
        guard !path.isEmpty else { return nil }

        let isClosure = symbol.contains("fU_") || symbol.contains("fU0_") || symbol.contains("fU1_")
        return (isClosure ? "closure in " : "") + path.joined(separator: ".")
    }

    /// The module that defines what the symbol names, which for a member of an extension is the extension's.
    package static func module(of symbol: Bytes) -> Bytes? {
        if symbol.starts(with: "_Tt") {
            var reader = SwiftName(symbol: symbol, offset: symbol.firstIndex(where: \.isDigit) ?? symbol.count)
            return reader.counted()
        }
        guard symbol.starts(with: "$s") else { return nil }
        var reader = SwiftName(symbol: symbol, offset: "$s".utf8.count)
        var module = reader.counted()
        if module == nil, reader.skip("S") { reader.offset += 1 }
        while let name = reader.counted() {
            if reader.skip("E") {
                module = name
            } else if reader.next.isAny(of: typeKinds) {
                reader.offset += 1
            } else {
                break
            }
        }
        return module
    }

    private var next: UInt8 { symbol.byte(at: offset) }

    private mutating func skip(_ text: StaticString) -> Bool {
        guard symbol.matches(text, at: offset) else { return false }
        offset += text.utf8CodeUnitCount
        return true
    }

    /// The module, each enclosing type, and the member.
    private mutating func path() -> [String] {
        var path: [String] = []
        if next == "S" {
            // A type of the standard library, or the module of all that is imported from C.
            offset += 2
        } else if let module = identifier() {
            path = [module]
        }

        while true {
            skipExtensionInOwnModule()
            guard let name = identifier() else { return isInitializer ? path + ["init"] : path }
            skipPrivateDiscriminator()
            if skip("E") { continue }
            guard next.isAny(of: Self.typeKinds) else { return path + [isInitializer ? "init" : name] }
            path.append(name)
            offset += 1
        }
    }

    private var isInitializer: Bool { symbol.contains("cfC") || symbol.contains("cfc") }

    /// A reference to a module that was named before, any generic constraints, and an `E`.
    private mutating func skipExtensionInOwnModule() {
        guard next == "A" else { return }
        var ahead = self
        ahead.offset += "AA".utf8.count
        while ahead.next != 0 {
            let followsModuleOrConstraints =
                ahead.offset == offset + "AA".utf8.count || symbol.byte(at: ahead.offset - 1) == "l"
            if followsModuleOrConstraints, ahead.skip("E") { return self = ahead }
            if ahead.identifier() == nil { ahead.offset += 1 }
        }
    }

    /// It tells apart private names of different files.
    private mutating func skipPrivateDiscriminator() {
        var ahead = self
        if ahead.identifier() != nil, ahead.skip("LL") { self = ahead }
    }

    private mutating func oldPath() -> [String] {
        var path: [String] = []
        while let name = counted()?.text {
            path.append(name)
            if skip("P") { _ = counted() }
        }
        return path
    }

    /// After a 0, letters stand for earlier words, and a capital for the last of them.
    private mutating func identifier() -> String? {
        guard skip("0") else { return literal() }
        var name = ""
        while name.utf8.count < Self.maxIdentifierLength {
            let letter = next
            guard letter.isLetter else {
                guard let piece = literal() else { return nil }
                name += piece
                continue
            }
            offset += 1
            let index = Int(letter.lowercased - UInt8(ascii: "a"))
            guard index < words.count else { return nil }
            name += words[index].text
            if letter.isUppercase { return skip("0") ? name : literal().map { ending in name + ending } }
        }
        return nil
    }

    private mutating func literal() -> String? {
        guard let bytes = counted() else { return nil }
        noteWords(in: bytes)
        return bytes.text
    }

    /// A length, and that many bytes.
    private mutating func counted() -> Bytes? {
        let digits = symbol.slice(from: offset, to: offset + Self.maxDigits).prefix(while: \.isDigit)
        guard let length = Int(String(decoding: digits, as: UTF8.self)), (1...Self.maxIdentifierLength).contains(length)
        else { return nil }
        let start = offset + digits.count
        guard length <= symbol.count - start else { return nil }
        offset = start + length
        return symbol.slice(from: start, to: offset)
    }

    /// A word has at least two characters, and ends before an underscore or a capital that follows no capital.
    private mutating func noteWords(in name: Bytes) {
        var start: Int?
        for index in 0...name.count {
            let byte = name.byte(at: index)
            let endsWord = byte == 0 || byte == "_" || (byte.isUppercase && !name.byte(at: index - 1).isUppercase)
            if let first = start, endsWord {
                if index - first > 1, words.count < Self.maxWords { words.append(name.slice(from: first, to: index)) }
                start = nil
            }
            if start == nil, byte != 0, byte != "_", !byte.isDigit { start = index }
        }
    }
}
