import CheckedBytes

/// Where an unknown value comes from. It gives the value an identity, and says what to analyse to learn more.
package enum AbstractObject: Sendable {
    /// An index of the tracer's table.
    package typealias ID = Int32

    /// Nothing is known, and two uses need not be the same object.
    case anonymous
    /// What the caller passed: in a register, on the stack, or in the frame of an `async` function.
    case parameter
    /// `self` in a method. `owner` is its class if the image defines that.
    case receiver(owner: Int?, isClassObject: Bool)
    /// What a global or an instance variable holds. `base` is the object that the instance variable belongs to.
    case variable(Variable, base: ID?)
    /// What was loaded through a pointer to another abstract object.
    case field(of: ID)
    /// The value witness table of a Swift type, and the function at an offset in it.
    case witnessTable
    case witness(offset: Int32)
    case result(CallResult)
    /// The result of `copy`: it has the same content as the original, and is another object.
    case copy(of: ID)
    /// A constant of a framework that a call returns, such as `kCFNull`.
    case constant(name: String)

    static let anonymousID: ID = 0
}

/// The result of a call that was not followed.
package struct CallResult: Sendable {
    /// The function's name or the selector. Empty if the call has no name.
    package let name: Bytes
    /// The receiver of a message, `self` in Swift, or the first argument of a C function.
    package let receiver: Value
    /// The function of the image that the call runs, if only one is possible.
    package let target: UInt64?
    /// Whether the call seems to make a new object.
    package let isCreation: Bool
    /// What the observer attached with `Response.annotates`.
    package let annotation: Int?
}

/// A place that outlives a call.
package enum Variable: Hashable, Sendable {
    case global(UInt64, size: Int)
    /// By its index in the Objective-C metadata. `offset` counts from the start of the instance variable.
    case instanceVariable(Int, offset: Int, size: Int)

    /// Code loads the offset of an instance variable from a global. The tracer gives it a made-up offset from this
    /// range instead, by which a later access identifies the instance variable in any object.
    static let markerOffsets: Range<UInt64> = 0x5A00_0000..<0x7F00_0000
    static let markerSpacing: UInt64 = 256

    package var size: Int {
        switch self {
        case .global(_, let size), .instanceVariable(_, _, let size): size
        }
    }
}
