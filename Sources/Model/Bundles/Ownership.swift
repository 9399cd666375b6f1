import Support

/// Says which known SDK a place in a bundle belongs to. What belongs to none counts as the app's own.
package struct Ownership: Sendable {
    /// The functions of one SDK that lie side by side in an executable.
    package struct Span: Sendable {
        package let addresses: Range<UInt64>
        package let sdk: String

        package init(_ addresses: Range<UInt64>, sdk: String) {
            self.addresses = addresses
            self.sdk = sdk
        }
    }

    /// By file, in the order of their addresses.
    package var spans: [String: [Span]] = [:]
    /// By the name of a framework, a library or a resource bundle that is wholly an SDK's.
    package var folders: [String: String] = [:]
    /// By a domain that only its SDK calls.
    package var domains: [String: String] = [:]

    /// The names of all the SDKs in the bundle.
    package var sdks: Set<String> = []

    package init() {}

    package var isEmpty: Bool { folders.isEmpty && domains.isEmpty && spans.values.allSatisfy(\.isEmpty) }

    package func sdk(at location: Location) -> String? {
        if let address = location.address, let spans = spans[location.file] {
            let index = spans.partitionPoint { span in span.addresses.upperBound > address }
            if index < spans.count, spans[index].addresses.contains(address) { return spans[index].sdk }
        }
        guard !folders.isEmpty else { return nil }
        return location.file.components(separatedBy: "/").reversed().lazy.compactMap { name in folders[name] }.first
    }
}

extension AppBundle {
    package var ownership: Ownership { facts[Ownership.self] ?? Ownership() }
}
