/// The comment ranges of one match context. Most texts have no match, so the text is lexed only on first use.
struct CommentMap {
    /// In increasing order. Nil until the text is lexed.
    private var lexedComments: [Range<Int>]?

    /// Whether the offset is in a comment. Every call must be given the same match context.
    mutating func contains(_ offset: Int, in matchContext: MatchContext) -> Bool {
        let comments = lexedComments ?? CommentLexer.comments(in: matchContext)
        lexedComments = comments

        // A binary search for the first comment that ends after the offset.
        var low = 0
        var high = comments.count
        while low < high {
            let middle = (low + high) / 2
            if comments[middle].upperBound <= offset {
                low = middle + 1
            } else {
                high = middle
            }
        }
        return low < comments.count && comments[low].contains(offset)
    }
}
