import CheckedBytes

/// Spots the fields that describe a package, such as its home page, in a manifest or in a list of credits.
extension MatchContext {
    /// How the keys end whose values describe a package, in lower case.
    private static let describingKeyEndings: [StaticString] = [
        "homepage", "homepageurl", "website", "repository", "repo", "resolved", "tarball", "bugs", "issue", "issues",
        "docs", "documentation", "demo", "download", "author", "funding", "blog", "wiki", "license", "licenses",
        "licenseurl", "licence", "footertext", "social_media_url", "issue_tracker",
    ]
    /// Where Bower fetched a package.
    private static let bowerSourceKey: StaticString = "_source"
    /// These describe a package only in a part about one. Elsewhere they may well name the app's server.
    private static let commonKeys: [StaticString] = ["url", "web", "link", "source", "git", "http"]
    /// The keys of such parts, beside those above.
    private static let describingParts: [StaticString] = ["source", "authors", "maintainers", "contributors"]
    /// Fields that show a manifest where a bundler has put one into a script.
    private static let packageFields: [StaticString] = ["ependencies", "_resolved", "[package]"]
    /// How far a record is followed from one of its values, either way.
    private static let recordReach = 400

    /// Whether the key's value describes a package, given that it stands in the credit for one.
    static func describesPackage(key: Bytes) -> Bool {
        isCommon(key) || isDescribing(key)
    }

    /// Outside a manifest, the fields round the URL must show that they are about a package.
    func describesPackage(_ url: Range<Int>, isInManifest: Bool) -> Bool {
        guard syntax != .binary, syntax != .cStrings else { return false }
        let key = key(ofValueAt: url.lowerBound)
        if key.equals("references") {
            return true
        }
        if Self.isDescribing(key) {
            return isInManifest || isAmongPackageFields(url)
        }
        guard Self.isCommon(key) else { return false }
        guard syntax == .markup || syntax == .settings else {
            return isInObjectAboutPackage(url, isInManifest: isInManifest)
        }
        let record = surroundings(of: url)
        return record.contains("name") && LicenceWords.haveField(in: record)
    }

    private static func isCommon(_ key: Bytes) -> Bool {
        commonKeys.contains(where: key.equalsIgnoringCase)
    }

    private static func isDescribing(_ key: Bytes) -> Bool {
        key.equals(bowerSourceKey) || describingKeyEndings.contains(where: key.endsIgnoringCase)
    }

    /// The key of a field, the name of an element, or the key of the list that the value opens.
    private func key(ofValueAt start: Int) -> Bytes {
        let opener = text.byte(at: start - 1).isQuote ? start - 1 : start
        let previous = lastNonSpace(before: opener)
        return text.slice(rangeOfKey(before: text.byte(at: previous).isAny(of: "[>") ? previous : opener))
    }

    private func surroundings(of url: Range<Int>) -> Bytes {
        text.slice(from: url.lowerBound - Self.recordReach, to: url.lowerBound + Self.recordReach)
    }

    private func isAmongPackageFields(_ url: Range<Int>) -> Bool {
        let fields = surroundings(of: url)
        return fields.containsAny(of: Self.packageFields) || LicenceWords.haveField(in: fields)
    }

    /// Whether the object round the URL is a repository, a person, a licence or one credit of many.
    private func isInObjectAboutPackage(_ url: Range<Int>, isInManifest: Bool) -> Bool {
        let lead = text.slice(from: url.lowerBound - Self.recordReach, to: url.lowerBound)
        let brace = lead.lastIndex(of: "{")
        // In JSON, a licence's text may have put the brace out of reach. In code, there may be none.
        guard brace != nil || text.byte(at: firstNonSpace(from: 0)).isAny(of: "{[") else { return false }
        let start = url.lowerBound - lead.count + (brace ?? 0)
        let isOutermost = lastNonSpace(before: start) < 0
        guard !isOutermost else { return false }

        let part = key(ofValueAt: start)
        if Self.isDescribing(part) || Self.describingParts.contains(where: part.equalsIgnoringCase) {
            return isInManifest || isAmongPackageFields(url)
        }
        let rest = text.slice(from: start, to: url.lowerBound + Self.recordReach)
        let object = rest.slice(to: rest.firstIndex(of: "}") ?? rest.count)
        let isPerson = isInManifest && object.contains(#""email""#)
        return isPerson || LicenceWords.haveField(in: object) || LicenceWords.haveTerms(in: object)
    }
}
