import Commands
import Support

exit(Program.main(count: CommandLine.argc, values: CommandLine.unsafeArgv))
