import Bundles
import CheckedBytes
import Support
import YAML

/// A language that an app ships as bytecode, as source or as a snapshot for its own runtime, from runtimes.yaml.
package struct Runtime: Sendable {
    private static let all = YAMLNode.builtIn(DataFiles.runtimes) { root throws(YAMLError) in
        try root.entries().map { entry throws(YAMLError) in try Runtime(entry) }
    }

    private let language: String
    private let endings: [Bytes]
    private let requiredEndings: [Bytes]
    private let indicators: [String]
    private let coveredFamilies: [String]

    private init(_ entry: YAMLNode.Entry) throws(YAMLError) {
        let fields = try YAMLFields(entry.value, keys: ["files", "needs", "uses", "covered-in"])
        language = entry.key
        endings = try fields.texts("files").map { text in Bytes(text.utf8) }
        requiredEndings = try fields.texts("needs").map { text in Bytes(text.utf8) }
        indicators = try fields.texts("uses")
        coveredFamilies = try fields.texts("covered-in")
    }

    /// One item for each language that the bundle's own files show.
    package static func unreadCode(in bundle: AppBundle) -> [Coverage.UnreadCode] {
        let uses = bundle.executables(includingLinked: false).flatMap(\.symbols.indicators)
        return all.compactMap { runtime in
            let used = uses.first { use in runtime.indicators.contains(use.indicator.name) }
            var file = bundle.firstFile(endingWithAnyOf: runtime.endings)
            if file != nil, used == nil, !runtime.requiredEndings.isEmpty,
                bundle.firstFile(endingWithAnyOf: runtime.requiredEndings) == nil
            {
                file = nil
            }
            return (file ?? used?.file).map { file in
                Coverage.UnreadCode(language: runtime.language, file: file, coveredFamilies: runtime.coveredFamilies)
            }
        }
    }
}

extension AppBundle {
    /// The lowest such path, so that the order of a zip's members does not matter. Each ending is in lower case.
    fileprivate func firstFile(endingWithAnyOf endings: [Bytes]) -> String? {
        var first: Bytes?
        for index in files.indices {
            let path = files[index].path
            guard endings.contains(where: path.endsIgnoringCase) else { continue }
            first = min(first ?? path, path)
        }
        return first?.text
    }
}
