import Support

/// What bounds the time and memory that a plist can cost. The limits are the same in every format.
package enum PlistLimits {
    package static let bytes = 16 * Int.mebibyte
    /// The levels of dictionaries and arrays, as on iOS.
    package static let nesting = 128
    /// A value that a binary plist shares counts for each use.
    package static let values = 1_000_000
    /// The total bytes of strings and data, also counted for each use: a binary plist can use one long string a million
    /// times.
    package static let expandedText = 64 * Int.mebibyte

    package static let tooLarge = InputError("the plist is over the limit of 16 MiB")
    static let tooDeep = InputError("the plist nests deeper than the limit of 128 levels")
    static let tooManyValues = InputError("the plist is over the limit of 1,000,000 values")
    static let tooMuchText = InputError("the plist's shared strings are over the limit of 64 MiB")
}
