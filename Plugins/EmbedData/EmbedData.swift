import Foundation
import PackagePlugin

/// Compiles each .yaml file of a module into it as a string. SwiftPM's `embedInCode` writes an array of bytes instead,
/// which takes the compiler half a minute for 100 KB.
@main
struct EmbedData: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
        let inputs = target.sourceModule?.sourceFiles(withSuffix: "yaml").map(\.url) ?? []
        let output = context.pluginWorkDirectoryURL.appending(path: "DataFiles.swift")
        let command = Command.buildCommand(
            displayName: "Embedding the data files of \(target.name)",
            executable: try context.tool(named: "RuleGenerator").url,
            arguments: ["data", output.path] + inputs.map(\.path).sorted(),
            inputFiles: inputs,
            outputFiles: [output])
        return [command]
    }
}
