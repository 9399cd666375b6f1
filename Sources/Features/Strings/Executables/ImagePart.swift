import MachOFormat
import Support

/// A part of a Mach-O slice that is worth searching. Machine code and what FairPlay hides are not.
struct ImagePart {
    /// What a part holds, which says how to search it.
    enum Content {
        case text(Syntax)
        /// NUL-terminated strings in UTF-16.
        case wideText
        /// The names of Objective-C methods.
        case selectors
    }

    /// Debug information and bitcode.
    private static let segmentsWithoutText = ["__DWARF", "__LLVM"]
    private static let sectionsWithoutText: Set = [
        // Tables for the unwinder and the linker
        "__unwind_info", "__eh_frame", "__gcc_except_tab", "__got", "__la_symbol_ptr",
        // Objective-C's type system
        "__objc_methtype", "__objc_const", "__objc_classname", "__objc_methlist", "__objc_selrefs",
        // Copies of plists that are read elsewhere
        "__info_plist", "__entitlements", "__ents_der",
    ]
    private static let swiftMetadataPrefix = "__swift5_"

    /// Offsets in the whole file.
    let range: Range<Int>
    let content: Content

    /// In file order. Bytes that several parts claim go to the first, so that their number cannot multiply the work.
    static func all(in image: MachOImage) -> [ImagePart] {
        let sections = image.sections.compactMap(ImagePart.init(section:))
        let readable = sections.flatMap { part in part.pieces(outside: image.encrypted) }

        var parts: [ImagePart] = []
        var coveredEnd = image.headerEnd
        for part in readable.sorted(by: { part in part.range.lowerBound }) {
            let rest = part.clamped(to: coveredEnd..<Int.max)
            guard !rest.range.isEmpty else { continue }
            parts.append(rest)
            coveredEnd = rest.range.upperBound
        }
        return parts
    }

    /// What lies before the hidden range, and what lies after it. Either may be empty.
    private func pieces(outside hidden: Range<Int>?) -> [ImagePart] {
        guard let hidden else { return [self] }
        return [clamped(to: 0..<hidden.lowerBound), clamped(to: hidden.upperBound..<Int.max)]
    }

    private func clamped(to limits: Range<Int>) -> ImagePart {
        ImagePart(range: range.clamped(to: limits), content: content)
    }
}

extension ImagePart {
    /// Nil for a section that holds no text of the app's.
    private init?(section: MachOImage.Section) {
        guard !section.holdsCode,
            !Self.segmentsWithoutText.contains(section.segment),
            !Self.sectionsWithoutText.contains(section.name),
            !section.name.hasPrefix(Self.swiftMetadataPrefix)
        else { return nil }

        range = section.range
        switch section.name {
        case "__objc_methname": content = .selectors
        case "__ustring": content = .wideText
        default: content = .text(section.holdsCStrings ? .cStrings : .binary)
        }
    }
}
