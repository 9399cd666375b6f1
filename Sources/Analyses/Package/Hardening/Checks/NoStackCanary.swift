import Bundles
import CheckedBytes
import RuleEngine
import Support
import Symbols

/// The compiler guards only functions with a buffer on the stack, and less code than this may well have none.
private let minCodeSizeForCanary = 64 * Int.kibibyte

func checkNoStackCanary(_ context: HardeningContext) -> [Observation] {
    let hasFlutter = context.code.contains { code in code.file.path.ends(with: "/Flutter.framework/Flutter") }
    let evidenceItems = context.code.compactMap { code -> Evidence? in
        let isFlutterApp = hasFlutter && code.file.path.ends(with: "/App.framework/App")
        guard !isFlutterApp else { return nil }
        return code.evidenceItem("no ___stack_chk_fail", where: lacksCanary)
    }
    return evidenceItems.observedTogether { files in "The code of \(files) has no stack canaries." }
}

private func lacksCanary(_ image: ImageSymbols) -> Bool {
    let checksItsBounds = image.hasSwift || image.indicators.contains(.dartCode)
    return image.isLargeWithoutCanary && !checksItsBounds
}

extension ImageSymbols {
    var isLargeWithoutCanary: Bool {
        codeSize >= minCodeSizeForCanary && !indicators.contains(.stackCanary)
    }
}
