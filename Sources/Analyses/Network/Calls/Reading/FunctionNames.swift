import CheckedBytes
import LoadedCode
import Support

/// Names the functions of one image: by their Objective-C method, or else by their symbol.
/// Most images need no name, so the tables are read at the first question.
final class FunctionNames {
    private static let maxNameLength = 200

    private let image: LoadedImage
    private lazy var symbols = image.readSymbols()
    private lazy var methodByAddress = metadata.methods.keyed(by: \.implementation)
    private var nameByAddress: [UInt64: String?] = [:]
    private(set) lazy var metadata = ObjectiveCMetadata(of: image)

    init(of image: LoadedImage) {
        self.image = image
    }

    func name(ofFunctionAt address: UInt64) -> String? {
        if let known = nameByAddress[address] { return known }
        let name = methodByAddress[address].map(name(of:)) ?? symbols.name(at: address).map(name(ofSymbol:))
        nameByAddress[address] = name
        return name
    }

    func name(of method: ObjectiveCMetadata.Method) -> String {
        image.work.spend(method.className.count)
        return method.name.truncated(to: Self.maxNameLength)
    }

    private func name(ofSymbol symbol: Bytes) -> String {
        image.work.spend(symbol.count)
        return Self.readable(symbol).truncated(to: Self.maxNameLength)
    }

    static func readable(_ symbol: Bytes) -> String {
        SwiftName.readable(symbol) ?? enclosingFunction(ofBlock: symbol).map { name in "block in \(name)" }
            ?? symbol.text
    }

    /// Clang calls a block `__14-[Client load]_block_invoke_2`.
    private static func enclosingFunction(ofBlock symbol: Bytes) -> String? {
        guard symbol.starts(with: "__"), let end = symbol.firstIndex(of: "_block_invoke") else { return nil }
        let start = symbol.firstIndex { byte in byte != "_" && !byte.isDigit } ?? 0
        return symbol.slice(from: start, to: end).text
    }
}
