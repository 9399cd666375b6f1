import CodeSigning
import Synchronization

/// Tracks whether the files of one container must also be hashed with SHA-1. Only an old CodeResources file lacks
/// SHA-256, so SHA-1 hashing stops once all of them have been read and none is old.
final class SealDemands: Sendable {
    private let sealsThatMayNeedSHA1 = Atomic(0)

    var mayNeedSHA1: Bool { sealsThatMayNeedSHA1.load(ordering: .relaxed) > 0 }

    /// Call this once for each CodeResources file, before any file is read.
    func expectSeal() { sealsThatMayNeedSHA1.add(1, ordering: .relaxed) }

    func note(_ seal: Seal) {
        if !seal.reliesOnSHA1 { sealsThatMayNeedSHA1.subtract(1, ordering: .relaxed) }
    }
}
