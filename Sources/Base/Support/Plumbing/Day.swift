import CheckedBytes

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// A calendar day in UTC.
package struct Day: Hashable, Comparable, Sendable, CustomStringConvertible {
    private static let format = Date.ISO8601FormatStyle(timeZone: .gmt).year().month().day()

    private static let secondsInDay = 86_400.0

    /// Days since 1970. Storing a number avoids setting up the date format in the many runs that print no date.
    private let number: Double

    /// Nil unless the text is a real day written as YYYY-MM-DD.
    package init?(_ text: String) {
        guard text.utf8.count == "YYYY-MM-DD".utf8.count, let date = try? Self.format.parse(text) else { return nil }
        self.init(unixTime: Int(date.timeIntervalSince1970))
        // The parser rolls 30 February over into March.
        guard description == text else { return nil }
    }

    package init(unixTime: Int) {
        number = (Double(unixTime) / Self.secondsInDay).rounded(.down)
    }

    package static var today: Day { Day(unixTime: Int(Date.now.timeIntervalSince1970)) }

    /// YYYY-MM-DD.
    package var description: String { Self.format.format(Date(timeIntervalSince1970: number * Self.secondsInDay)) }

    package static func < (left: Day, right: Day) -> Bool { left.number < right.number }
}
