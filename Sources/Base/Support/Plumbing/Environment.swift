#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// The process's environment variables and core count.
package enum Environment {
    package static var coreCount: Int { ProcessInfo.processInfo.activeProcessorCount }

    package static func value(of name: String) -> String? {
        ProcessInfo.processInfo.environment[name]
    }
}
