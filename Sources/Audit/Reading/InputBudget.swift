import Bundles
import Plist
import Support
import Unpacker

/// Limits on the total work for one input, including the archives inside it. Per-file limits alone would multiply with
/// the number of files.
final class InputBudget {
    /// What is left of one limit.
    struct Quota {
        private var remaining: Int
        private let refusal: String

        fileprivate init(_ limit: Int, _ refusal: String) {
            remaining = limit
            self.refusal = refusal
        }

        mutating func spend(_ amount: Int) throws(InputError) {
            guard amount <= remaining else { throw InputError(refusal) }
            remaining -= amount
        }
    }

    private static let baseBytes = Int.gibibyte
    private static let bytesPerStoredByte = 200

    /// A member never unpacks to more than its declared size, so that size is charged before unpacking.
    var bytesToSearch: Quota
    /// For the headers and load commands of executables, which are read even when the code is not searched.
    var bytesOfHeads: Quota

    var members = Quota(Listing.limit, "the input is over the limit of 1,000,000 members, with its inner archives")
    var innerArchives = Quota(1000, "the input is over the limit of 1,000 inner archives")
    var bundles = Quota(5000, "the input is over the limit of 5,000 bundles")

    var plistBytes = Quota(2 * PlistLimits.bytes, "the input's Info.plists are over the limit of 32 MiB in all")
    var plistValues = Quota(
        2 * PlistLimits.values, "the input's Info.plists are over the limit of 2,000,000 values in all")
    var plistText = Quota(
        PlistLimits.expandedText, "the strings of the input's Info.plists are over the limit of 64 MiB in all")
    /// A small binary plist can cause much work before it fails, and leaves no values to count.
    var brokenBinaryPlists = Quota(16, "the input is over the limit of 16 broken binary Info.plists")

    var links = Quota(50_000, "the input is over the limit of 50,000 links")
    var linkSteps = Quota(1_000_000, "following the input's links is over the limit of 1,000,000 steps")

    var libraryLookups = Quota(
        2_000_000, "the libraries that the input's bundles load are over the limit of 2,000,000, counting each use")
    var borrowedFiles = Quota(
        100_000, "the framework files that the input's bundles share are over the limit of 100,000, counting each use")

    /// The budgets that the analyses keep for their own work.
    var ofAnalyses = Facts()

    init(storedSize: Int) {
        bytesToSearch = Quota(
            Self.baseBytes + Self.bytesPerStoredByte * storedSize,
            "it unpacks past the limit on bytes to search, 1 GiB plus 200 times the input's size")
        bytesOfHeads = bytesToSearch
    }
}
