import CheckedBytes
import Support

// What reading an executable costs. A step is about the work of following one instruction.

extension Budget {
    /// For an entry of a table that is kept, such as an import or a method. It bounds the memory too.
    static let stepsPerEntry = 32
}

extension Bytes {
    /// What it costs to hash or to copy them.
    package var stepsToRead: Int { 2 + count / 16 }
}
