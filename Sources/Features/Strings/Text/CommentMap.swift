/// Where the comments of one passage are. Most passages have no hit, so it is lexed only when first asked.
struct CommentMap {
    /// In rising order. Nil until the passage is lexed.
    private var lexedComments: [Range<Int>]?

    /// Whether the offset lies in a comment. Every call must be given the same passage.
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
