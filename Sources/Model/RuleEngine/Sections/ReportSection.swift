import Bundles
import Support

/// What an analysis adds to a report besides findings. Its text comes from the app, so reporters must escape it.
package struct ReportSection: Sendable {
    package enum Placement: Sendable {
        case beforeFindings, afterFindings
    }

    package enum Block: Hashable, Sendable {
        /// Names the blocks that follow.
        case caption(String)
        case paragraph(String)
        /// A label and its value.
        case fact(String, String)
        case table(Table)
        /// Lines to copy as they are.
        case listing([String])

        var isEmpty: Bool {
            switch self {
            case .caption, .paragraph, .fact: false
            case .table(let table): table.rows.isEmpty
            case .listing(let lines): lines.isEmpty
            }
        }
    }

    package let title: String?
    package let placement: Placement
    package let blocks: [Block]

    /// Empty tables and listings are dropped.
    package init(_ title: String?, _ placement: Placement, blocks: [Block]) {
        self.title = title
        self.placement = placement
        self.blocks = blocks.filter { block in !block.isEmpty }
    }

    /// One section for all bundles. Bundles with identical blocks share them, under a caption that names those bundles.
    package init(
        _ title: String, _ placement: Placement, for bundles: [AppBundle], reportDetail: ReportDetail,
        blocks blocksOf: (AppBundle) -> [Block]
    ) {
        let alike = bundles.grouped { bundle in blocksOf(bundle).filter { block in !block.isEmpty } }
        var blocks: [Block] = []
        for group in alike where !group.key.isEmpty {
            if bundles.count > 1 { blocks.append(.caption(reportDetail.names(of: group.members.map(\.labelWithKind)))) }
            blocks += group.key
        }
        self.init(title, placement, blocks: blocks)
    }
}
