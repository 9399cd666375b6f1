import Bundles
import CallSites
import CheckedBytes
import Plist
import Support
import YAML

/// The part of a clause that says which keys of an Info.plist, of the entitlements or of a JSON file it matches.
struct KeyPattern: Sendable {
    private static let wordsForTrue = ["yes", "true", "1"]

    /// Each is the patterns of the keys from the root down.
    private let paths: [[String]]
    /// Without one, any value matches.
    private let test: ValueTest?

    init(_ node: YAMLNode, where conditions: YAMLNode?) throws(YAMLError) {
        paths = try node.texts().map { path in path.components(separatedBy: "/") }
        test = try conditions.map { node throws(YAMLError) in
            try ValueTest(try YAMLFields(node, keys: ["value"]).required("value"), of: nil)
        }
    }

    var name: String { paths.map { path in path.joined(separator: ".") }.joined(separator: " or ") }

    /// The keys that match. In a source plist, a build variable stands for a value that is not known.
    func matches(under root: KeyLocation, entries: [PlistEntry], isSource: Bool) -> [(key: KeyLocation, truth: Truth)] {
        paths.flatMap { path in Self.keys(along: path[...], among: entries, under: root) }.compactMap { key in
            let isVariable = isSource && key.value.string?.contains("$") == true
            let truth = isVariable && test != nil ? .unknown : truth(of: key.value)
            return truth == .no ? nil : (key, truth)
        }
    }

    func matches(_ json: JSON) -> Bool {
        paths.contains { path in
            let values = path.reduce([json]) { parents, pattern in
                parents.flatMap { parent in parent.members ?? [] }.filter { member in
                    member.key.matches(wildcards: pattern)
                }.map(\.value)
            }
            return values.contains { value in
                let plain = value.boolean.map(PlistValue.boolean) ?? value.string.map(PlistValue.string)
                return truth(of: plain ?? .integer(Int64(value.integer ?? 0))) == .yes
            }
        }
    }

    /// iOS prefers a key such as `Name~ipad` or `Name-iphoneos` on some devices, so each of those counts too.
    private static func keys(along path: ArraySlice<String>, among entries: [PlistEntry], under parent: KeyLocation)
        -> [KeyLocation]
    {
        guard let pattern = path.first else { return [parent] }
        let spellings = [pattern, pattern + "~*", pattern + "-iphoneos*"]
        return entries.filter { entry in spellings.contains(where: entry.key.matches) }.flatMap { entry in
            keys(along: path.dropFirst(), among: entry.value.entries ?? [], under: parent.appending(entry))
        }
    }

    private func truth(of value: PlistValue) -> Truth {
        guard let test else { return .yes }
        let outcomes = test.outcomes(for: Self.readings(of: value), of: .object)
        if outcomes.contains(.yes) { return .yes }
        return outcomes.contains(.unknown) ? .unknown : .no
    }

    /// An array has the values of all its elements.
    private static func readings(of value: PlistValue) -> Argument {
        switch value {
        case .boolean(let flag): [.integer(flag ? 1 : 0)]
        case .integer(let number): [.integer(UInt64(bitPattern: number))]
        case .string(let text):
            [.text(Bytes(text.utf8), isWhole: true)] + (wordsForTrue.contains(text.lowercased()) ? [.integer(1)] : [])
        case .array(let elements): elements.flatMap(readings)
        default: [.unknown]
        }
    }
}
