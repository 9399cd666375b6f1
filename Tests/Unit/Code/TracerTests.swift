import CallTracing
import CheckedBytes
import LoadedCode
import MachOFormat
import Support
import Testing

/// One trace of the first function of some assembly, which records x0 at each call of `sink`.
private final class Trace: TraceObserver {
    /// Nil stands for a value that is no number.
    private(set) var values: Set<UInt64?> = []
    private(set) var texts: Set<String> = []
    private(set) var graph: FlowGraph?
    private var sinkNodes: Set<Int> = []
    private let tracer: Tracer

    /// Instructions are separated by `|`. `others` are further functions and data.
    init(_ body: String, others: String = "", steps: Int = 1_000_000) throws {
        let function = "_start: stp x29, x30, [sp, #-16]! | mov x29, sp | sub sp, sp, #128 | \(body) | mov sp, x29"
        let source = "\(function) | ldp x29, x30, [sp], #16 | ret | \(others) | .subsections_via_symbols"
        let bytes = Bytes(try Machine.assemble(source.split(separator: "|").joined(separator: "\n")))
        let header = try #require(try MachOFile(ByteReader(bytes)).images.first)
        let image = try LoadedImage(header, slice: bytes, work: Budget(Limit(steps, "too many steps")))
        tracer = try Tracer(image: image)
        let start = try #require(image.space.regions(named: "__text").first).start
        graph = tracer.trace(try #require(tracer.functions.function(containing: start)), observer: self)
    }

    var alwaysReachesSink: Bool { graph?.alwaysReaches(sinkNodes, ignoringTraps: true) == true }

    func respond(to call: Call, in machine: inout CallTracing.Machine) -> Response {
        guard call.name.equals("sink") else { return .unremarkable }
        sinkNodes.insert(call.node)
        values.formUnion(tracer.members(of: machine[x: 0]).map(\.number))
        let contents = [
            tracer.content(ofString: machine[x: 0], machine[x: 1]),
            tracer.content(ofObject: machine[x: 0], in: machine),
        ]
        texts.formUnion(contents.compactMap(\.text?.string))
        return .unremarkable
    }
}

@Suite(.enabled(if: Machine.linksForIOS))
struct TracerTests {
    private static let numbers: [(code: String, values: Set<UInt64?>)] = [
        ("mov x0, #1 | movk x0, #2, lsl #16", [0x20001]),
        ("mov w0, #-1", [0xFFFF_FFFF]),
        ("mov w8, #6 | add w0, w8, w8, lsl #1", [18]),
        ("mov w8, #0xf0 | ubfx w0, w8, #4, #2", [3]),
        // Conditional instructions.
        ("mov w8, #4 | mov w9, #7 | cmp w1, #0 | csel w0, w8, w9, eq", [4, 7]),
        ("mov w8, #7 | cmp w1, #0 | cinc w0, w8, ne", [7, 8]),
        ("mov w8, #4 | mov w9, #7 | cmp w8, #4 | csel w0, w8, w9, eq", [4]),
        ("cmp w1, #0 | cset w0, eq", [nil]),
        // Branches and loops.
        ("mov w0, #4 | cbz w1, 1f | mov w0, #7 | 1:", [4, 7]),
        ("mov w0, #4 | cbz w1, 1f | mov w0, w2 | 1:", [4, nil]),
        ("mov w0, #4 | cbz wzr, 1f | mov w0, #7 | 1:", [4]),
        ("mov w19, #4 | 1: bl _work | cbnz w0, 1b | mov w0, w19", [4]),
        // Calls.
        ("mov w0, #4 | bl _work", [nil]),
        ("mov w9, #4 | bl _work | mov w0, w9", [nil]),
        ("mov w0, #4 | bl _objc_retain", [4]),
        ("mov w21, #4 | bl _objc_retain_x21", [4]),
        // The stack.
        ("mov w8, #4 | str w8, [sp, #8] | mov x0, #0 | bl _work | ldr w0, [sp, #8]", [4]),
        ("mov w8, #4 | str w8, [sp, #8] | add x0, sp, #8 | bl _work | ldr w0, [sp, #8]", [nil]),
        ("mov w8, #1 | strb w8, [sp] | mov w8, #2 | strb w8, [sp, #1] | ldrh w0, [sp]", [0x201]),
        ("mov w8, #0x201 | str w8, [sp] | strb w1, [sp, #1] | ldr w0, [sp]", [nil]),
        ("mov w8, #4 | str x8, [sp] | str xzr, [sp, x1] | ldr x0, [sp]", [nil]),
        ("mov w8, #4 | stp xzr, x8, [sp] | ldr q0, [sp] | str q0, [sp, #32] | ldr x0, [sp, #40]", [4]),
        ("mov w8, #1 | strb w8, [sp] | ldr q0, [sp] | str q0, [sp, #32] | ldrb w0, [sp, #32]", [1]),
        ("mov w8, #1 | strb w8, [sp] | ldr q0, [sp] | str q0, [sp, #32] | ldr x0, [sp, #32]", [nil]),
    ]

    @Test(arguments: numbers)
    func theNumbersThatReachACall(code: String, values: Set<UInt64?>) throws {
        #expect(try Trace("\(code) | bl _sink").values == values)
    }

    @Test func aCounterWidensToUnknownAndTheTraceEnds() throws {
        let trace = try Trace("mov w19, #0 | 1: mov w0, w19 | bl _sink | add w19, w19, #1 | cbnz w0, 1b")
        #expect(trace.values.isSuperset(of: [0, 1, nil]))
        #expect(trace.graph?.isComplete == true)
    }

    @Test func aHelperIsEnteredAndARecursiveOneEnds() throws {
        #expect(try Trace("mov w0, #3 | bl _next | bl _sink", others: "_next: add w0, w0, #1 | ret").values == [4])
        #expect(try Trace("bl _again | bl _sink", others: "_again: bl _again | ret").graph?.isComplete == true)
    }

    @Test func onlyAConstantSectionIsReadWithoutItsWriters() throws {
        let load = "adrp x8, _value@PAGE | ldr w0, [x8, _value@PAGEOFF] | bl _sink"
        #expect(try Trace(load, others: ".const | .p2align 2 | _value: .long 7").values == [7])
        #expect(try Trace(load, others: ".data | .p2align 2 | _value: .long 7").values == [nil])
    }

    @Test func stringsOfCAndOfSwift() throws {
        let literal = ".cstring | _text: .asciz \"a literal of some length\""
        let address = "adrp x0, _text@PAGE | add x0, x0, _text@PAGEOFF"
        #expect(try Trace("\(address) | bl _sink", others: literal).texts == ["a literal of some length"])
        let large = "sub x1, x0, #32 | orr x1, x1, #0x8000000000000000 | mov x0, #9 | movk x0, #0xd000, lsl #48"
        #expect(try Trace("\(address) | \(large) | bl _sink", others: literal).texts == ["a literal"])
        #expect(try Trace("mov x0, #0x6968 | mov x1, #0xe200000000000000 | bl _sink").texts == ["hi"])
    }

    @Test(arguments: [
        ("bl _sink", true), ("cbz w0, 1f | bl _sink | 1:", false), ("cbz w0, 1f | brk #1 | 1: bl _sink", true),
        ("cbz w0, 1f | bl _sink | b 2f | 1: bl _sink | 2:", true),
    ])
    func whetherEachPathReachesACall(code: String, isAlways: Bool) throws {
        #expect(try Trace(code).alwaysReachesSink == isAlways)
    }

    @Test func aJumpThroughAnUnknownTableIsALostPath() throws {
        #expect(try Trace("add x8, x0, x1 | br x8").graph?.hasPath(that: .lost) == true)
        #expect(try Trace("add x8, x0, x1 | ldp x29, x30, [sp], #16 | br x8").graph?.hasPath(that: .lost) == false)
    }

    @Test func pastTheLimitOnWorkTheTraceIsIncomplete() throws {
        let trace = try Trace(".rept 20000 | nop | .endr | bl _sink", steps: 10_000)
        #expect(trace.graph?.isComplete == false)
        #expect(trace.values.isEmpty)
    }
}
