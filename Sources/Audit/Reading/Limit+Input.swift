import Plist
import Support
import Unpacker

/// The limits on finding and unpacking the bundles of one input.
extension Limit {
    private static let unpacksTooMuch =
        "it unpacks past the limit on bytes to search, 1 GiB plus 200 times the input's size"

    /// A member never unpacks to more than its declared size, so that size is charged before unpacking.
    static let bytesToSearch = Limit(.gibibyte, plusPerStoredByte: 200, unpacksTooMuch)
    /// For the headers and load commands of executables, which are read even when the code is not searched.
    static let bytesOfHeads = Limit(.gibibyte, plusPerStoredByte: 200, unpacksTooMuch)
    static let members = Limit(
        Listing.limit, "the input is over the limit of 1,000,000 members, with its inner archives")
    static let innerArchives = Limit(1000, "the input is over the limit of 1,000 inner archives")
    static let bundles = Limit(5000, "the input is over the limit of 5,000 bundles")

    static let plistBytes = Limit(2 * PlistLimits.bytes, "the input's Info.plists are over the limit of 32 MiB in all")
    static let plistValues = Limit(
        2 * PlistLimits.values, "the input's Info.plists are over the limit of 2,000,000 values in all")
    static let plistText = Limit(
        PlistLimits.expandedText, "the strings of the input's Info.plists are over the limit of 64 MiB in all")
    /// A small binary plist can cause much work before it fails, and leaves no values to count.
    static let brokenBinaryPlists = Limit(16, "the input is over the limit of 16 broken binary Info.plists")

    static let links = Limit(50_000, "the input is over the limit of 50,000 links")
    static let linkSteps = Limit(1_000_000, "following the input's links is over the limit of 1,000,000 steps")
    static let libraryLookups = Limit(
        2_000_000, "the libraries that the input's bundles load are over the limit of 2,000,000, counting each use")
    static let borrowedFiles = Limit(
        100_000, "the framework files that the input's bundles share are over the limit of 100,000, counting each use")
}
