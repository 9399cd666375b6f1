/// Explanations that a report gives once, for a reader who has not met the terms.
enum Glossary {
    static let ats = """
        App Transport Security (ATS) is the part of iOS that makes an app's web requests use HTTPS with modern TLS. \
        An app can relax it with exceptions in its Info.plist, and it does not cover low-level networking code.
        """

    static let confidence = """
        A finding marked "?" has low confidence: the scan saw a sign of the problem, but could not prove it. \
        Confirm it before you act on it.
        """

    static let appReview = "Apple's App Review asks for a justification of this setting."
}
