import MachOFormat
import RuleEngine
import Symbols

func checkNoPie(_ context: HardeningContext) -> [Observation] {
    let evidenceItems = context.code.filter { code in !code.isForSimulator }.compactMap { code in
        code.evidenceItem("no MH_PIE", where: \.isFixedInMemory)
    }
    return evidenceItems.observedTogether { files in
        "The code of \(files) is not position-independent, so it always loads at the same address."
    }
}

extension ImageSymbols {
    /// A library has no such flag, and is always moved.
    var isFixedInMemory: Bool { header.fileType == .executable && !header.flags.contains(.positionIndependent) }
}
