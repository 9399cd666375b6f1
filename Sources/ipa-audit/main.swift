import Commands
import Support

// CommandLine.arguments would mangle file names that are not UTF-8.
let arguments = (1..<max(1, Int(CommandLine.argc))).compactMap { index in
    CommandLine.unsafeArgv[index].map { Array(Bytes(start: $0, count: strlen($0))) }
}
exit(Program.run(arguments))
