import CheckedBytes

/// Spots the fields that describe a package, such as its home page, in a manifest or in a list of credits.
extension MatchContext {
    /// The lower-case suffixes of keys whose values describe a package.
    private static let describingKeyEndings: [StaticString] = [
        "homepage", "homepageurl", "website", "repository", "repo", "resolved", "tarball", "bugs", "issue", "issues",
        "docs", "documentation", "demo", "download", "author", "funding", "blog", "wiki", "license", "licenses",
        "licenseurl", "licence", "footertext", "social_media_url", "issue_tracker",
    ]
    /// The key under which Bower records where it fetched a package from.
    private static let bowerSourceKey: StaticString = "_source"
    /// These keys describe a package only inside an object about a package. Elsewhere they may well name the app's
    /// server.
    private static let commonKeys: [StaticString] = ["url", "web", "link", "source", "git", "http"]
    /// The keys of objects about a package, in addition to `describingKeyEndings`.
    private static let describingParts: [StaticString] = ["source", "authors", "maintainers", "contributors"]
    /// Fields that identify a manifest that a bundler has embedded in a script.
    private static let packageFields: [StaticString] = ["ependencies", "_resolved", "[package]"]
    /// How many bytes of a record to examine on either side of one of its values.
    private static let recordReach = 400

    /// Whether the key's value describes a package, given that the key is in a package's credit.
    static func describesPackage(key: Bytes) -> Bool {
        isCommon(key) || isDescribing(key)
    }

    /// Whether the URL is package metadata. Outside a manifest, the surrounding fields must show that they are about a
    /// package.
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

    /// Whether the object around the URL describes a repository, a person, a licence or one entry in a list of credits.
    private func isInObjectAboutPackage(_ url: Range<Int>, isInManifest: Bool) -> Bool {
        let lead = text.slice(from: url.lowerBound - Self.recordReach, to: url.lowerBound)
        let brace = lead.lastIndex(of: "{")
        // In JSON, a long licence text may put the opening brace beyond `recordReach`. In code, there may be no brace.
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
