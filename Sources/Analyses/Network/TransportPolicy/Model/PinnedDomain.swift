import CheckedBytes
import Cryptography
import Hosts
import Plist
import Support

/// One entry of `NSPinnedDomains`.
package struct PinnedDomain: Sendable {
    /// `NSPinnedCAIdentities` or `NSPinnedLeafIdentities`. A server's chain must match one digest of each list.
    package struct List: Sendable {
        /// A leaf list is matched only against the leaf certificate, and a CA list only against the rest of the chain.
        package let isLeaf: Bool
        /// Distinct, usable SPKI digests in Base64.
        package let digests: [String]
        package let location: KeyLocation
    }

    /// Why the pins do not work. Each reason completes "The pins for a.com ...".
    package enum Fault: Sendable {
        /// The system ignores the entry, so nothing is pinned.
        case failsOpen(String)
        /// No certificate can match, so every TLS connection fails.
        case blocksHost(String)
    }

    /// The domain, as the plist spells it.
    package let key: String
    package let pattern: DomainPattern
    package let location: KeyLocation
    package internal(set) var includesSubdomains = false
    package internal(set) var lists: [List] = []
    /// Nil if the pins work.
    package internal(set) var fault: Fault?

    var isWorking: Bool { fault == nil }

    /// Whether the system acts on the entry, either by pinning the host or by blocking it.
    var isEnforced: Bool {
        switch fault {
        case nil, .blocksHost: true
        case .failsOpen: false
        }
    }

    /// The text as canonical Base64. Nil if it cannot be the SHA-256 digest of a public key.
    package static func digest(_ text: String) -> String? {
        guard let bytes = Base64.decode(text), bytes.count == SHA256.byteCount else { return nil }
        // Reject the digest of empty input, which is what a failed shell pipeline prints.
        guard bytes != SHA256.digest(of: .empty) else { return nil }
        return Base64.encode(bytes)
    }
}
