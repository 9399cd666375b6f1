import CheckedBytes
import LoadedCode

/// The methods of the image that one message may run.
struct MessageTargets {
    var methods: [ObjectiveCMetadata.Method] = []
    var isReceiverKnown = false

    /// Where the result surely comes from, if the image implements the message at all. With an unknown receiver, a
    /// category such as `-[NSNull boolValue]` says nothing about the result.
    var onlyImplementation: UInt64? {
        guard methods.count == 1, isReceiverKnown || methods[0].owner != nil else { return nil }
        return methods[0].implementation
    }
}

/// Objective-C messages that the image itself implements.
extension Exploration {
    func methods(for call: Call, in machine: Machine) -> MessageTargets {
        guard call.isMessage, tracer.mode == .values, machine[x: 0] != .number(0),
            tracer.image.classes.implements(call.name)
        else { return MessageTargets() }
        let receiver = receiver(of: call, in: machine)
        let methods = tracer.image.classes.methods(for: call.name, sentTo: receiver) ?? []
        guard case .own = receiver else {
            // Unrelated classes share selectors, so an unknown receiver is resolved only if one method fits.
            return MessageTargets(methods: methods.count == 1 ? methods : [], isReceiverKnown: false)
        }
        return MessageTargets(methods: methods, isReceiverKnown: true)
    }

    func enterMethod(among targets: MessageTargets, isTailCall: Bool, in machine: inout Machine) -> Bool {
        let route = Callee.Route.message(isOnly: targets.methods.count == 1, isReceiverKnown: targets.isReceiverKnown)
        return targets.methods.contains { method in
            enter(method.implementation, by: route, isTailCall: isTailCall, in: &machine)
        }
    }

    private func receiver(of call: Call, in machine: Machine) -> ClassHierarchy.Receiver {
        guard let context = call.superContext else { return tracer.receiver(machine[x: 0]) }
        let metadata = tracer.image.classes.metadata
        guard let sender = context.number.flatMap({ address in metadata.classByAddress[address] }) else {
            return .imported(isClassObject: false)
        }
        let isClassObject = tracer.image.classes.method(at: machine.function.lowerBound)?.isClassMethod ?? false
        guard let parent = metadata.classes[sender].superclass else { return .imported(isClassObject: isClassObject) }
        return .own(parent, isClassObject: isClassObject, orSubclass: false)
    }
}
