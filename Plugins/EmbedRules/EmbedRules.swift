import Foundation
import PackagePlugin

/// Compiles Rules/ into the executable. The work is a script's, so that no host tool has to be built first.
@main
struct EmbedRules: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
        let rules = context.package.directoryURL.appending(path: "Rules")
        let script = context.package.directoryURL.appending(path: "Plugins/embed-rules.sh")
        let output = context.pluginWorkDirectoryURL.appending(path: "Catalogue.swift")
        let files = try FileManager.default.subpathsOfDirectory(atPath: rules.path).filter { $0.contains(".") }
        return [
            .buildCommand(
                displayName: "Embedding Rules/", executable: URL(filePath: "/bin/sh"),
                arguments: [script.path, rules.path, output.path],
                inputFiles: [script] + files.sorted().map { rules.appending(path: $0) }, outputFiles: [output])
        ]
    }
}
