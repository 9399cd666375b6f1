import CheckedBytes

/// One call on one path, as an observer sees it. Its arguments are in the machine.
package struct Call {
    package enum Callee: Hashable {
        /// By the index of the import.
        case imported(Int)
        /// By the address of the selector's name.
        case message(UInt64)
        /// A function of the image, by its address.
        case local(UInt64)
        /// Through an unknown pointer, or with an unknown selector.
        case indirect
    }

    package let callee: Callee
    /// The import's name or the selector. Empty for the other kinds.
    package var name = Bytes.empty
    var runtime: RuntimeFunction?
    /// For a message: the receiver, the selector and one argument for each colon.
    var registerCount = 0
    /// For a message to `super`: the class of the method that sends it.
    var superContext: Value?
    /// The calling instruction, which may be in a function that was followed.
    package internal(set) var site: UInt64 = 0
    /// The instruction of the traced function that leads there.
    package internal(set) var siteInRoot: UInt64 = 0
    /// Its node in the trace's graph.
    package internal(set) var node = 0

    package var isMessage: Bool {
        if case .message = callee { true } else { false }
    }

    /// Whether it is a routine of a language's runtime or of Foundation whose effect the tracer knows.
    package var isModelled: Bool { runtime != nil }

    package var allocatesSwiftObject: Bool {
        name.equals("swift_allocObject") || name.equals("swift_initStackObject")
            || name.equals("swift_initStaticObject")
    }

    /// The buffer that it writes to, if it is a routine such as `memcpy`.
    package func destination(in machine: Machine) -> Value? {
        guard let runtime else { return nil }
        switch runtime.effect {
        case .copiesBytes, .hashes: return machine[x: runtime.register(2)]
        case .fillsBytes: return machine[x: runtime.register(0)]
        default: return nil
        }
    }

    /// The key, if the call only looks an entry up in a dictionary.
    package func keyRead(in machine: Machine) -> Value? {
        runtime.flatMap { runtime in runtime.effect == .readsEntry ? machine[x: runtime.register(0)] : nil }
    }

    /// Whether it may use Swift's calling convention.
    package var mayBeSwift: Bool {
        !isMessage && (name.isEmpty || name.starts(with: "$") || name.starts(with: "_T"))
    }
}

/// The registers to which Swift's calling convention gives a role.
package enum SwiftRegister {
    /// Where to put a result that does not fit in registers.
    package static let result = 8
    /// `self`, or what a closure has captured.
    package static let context = 20
    static let error = 21
    /// The frame of an `async` function.
    package static let asyncContext = 22
}
