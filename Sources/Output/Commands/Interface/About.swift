import Reports

/// What `--help` and the man page say of the program as a whole.
enum About {
    static let tagline = "audit an iOS app, above all for App Transport Security risks"

    static let description = """
        It works out what each bundle of an app is really allowed to do, shows where its code does it, \
        and gives the smallest fix.
        """

    static let inputs = """
        An INPUT is an .ipa, a zipped or unzipped .app, .appex or .xcarchive, an Info.plist, a folder to search, \
        or - for standard input.
        """

    static let exitStatuses = [
        HelpEntry("0", "The audit is complete, and no finding fails the gate."),
        HelpEntry("1", "The audit is complete, and at least one finding fails the gate."),
        HelpEntry("2", "Bad usage, config or baseline, or a report could not be written."),
        HelpEntry("3", "Something could not be audited."),
    ]

    static let examples = [
        HelpEntry("ipa-audit Shop.ipa", "Audit an app."),
        HelpEntry(
            "ipa-audit Shop.ipa --baseline Last.ipa --output sarif=ats.sarif",
            "Fail only on what is new, and write SARIF too."),
        HelpEntry("ipa-audit explain Shop.ipa http://cdn.example.com/", "Ask about one URL."),
    ]
}
