import Foundation
import PackagePlugin

/// Compiles the rules of one analysis into its module, or the checklist into `Audit`, by running RuleGenerator on Rules/.
@main
struct EmbedRules: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
        let rules = context.package.directoryURL.appending(path: "Rules")
        let output = context.pluginWorkDirectoryURL.appending(path: "Checks.swift")
        let inputs = try FileManager.default.subpathsOfDirectory(atPath: rules.path).sorted()
            .map { path in rules.appending(path: path) }
            .filter { url in (try? url.resourceValues(forKeys: [.isRegularFileKey]))?.isRegularFile == true }
        let command = Command.buildCommand(
            displayName: "Embedding the rules of \(target.name)",
            executable: try context.tool(named: "RuleGenerator").url,
            arguments: ["rules", output.path, rules.path, target.name],
            inputFiles: inputs,
            outputFiles: [output])
        return [command]
    }
}
