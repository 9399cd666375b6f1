import Support

/// How much of a bundle's code and resources was read. Report something as absent only if coverage is complete.
package struct Coverage: Sendable {
    /// An executable whose strings could not be read.
    package struct Gap: Hashable, Sendable {
        package enum Reason: String, Sendable {
            case encrypted, missing
        }

        package let file: String
        package let reason: Reason

        package init(file: String, reason: Reason) {
            self.file = file
            self.reason = reason
        }
    }

    /// An executable whose calls were not all analyzed. Evidence from its strings and imports is still used.
    package struct UnfollowedCode: Hashable, Sendable {
        package enum Reason: String, Sendable {
            case encrypted
            case otherArchitecture = "not-arm64"
            /// A table that locates the executable's functions or imports is missing or damaged.
            case unreadableTables = "unreadable-tables"
            case pastLimit = "past-limit"
        }

        package let file: String
        package let reason: Reason
        /// The functions that were too large to follow, if the rest of the file was followed.
        package let functions: [String]

        package init(file: String, reason: Reason, functions: [String] = []) {
            self.file = file
            self.reason = reason
            self.functions = functions
        }
    }

    /// Code in a language that no rule reads. Only its strings are searched.
    package struct UnreadCode: Hashable, Sendable {
        package let language: String
        /// A file that shows the language.
        package let file: String
        /// The families whose APIs it reaches only through native code, which is read.
        package let coveredFamilies: [String]

        package init(language: String, file: String, coveredFamilies: [String]) {
            self.language = language
            self.file = file
            self.coveredFamilies = coveredFamilies
        }
    }

    package enum Extent: String, Sendable {
        case notSearched = "not-searched"
        /// An executable is encrypted or missing, a file could not be read, or a symbolic link was not followed.
        case partial
        case complete
    }

    package var wasSearched = false
    package var hasUnreadFiles = false
    package var gaps: [Gap] = []
    package var unfollowedCode: [UnfollowedCode] = []
    package var unreadCode: [UnreadCode] = []
    /// Archives among the resources, whose content is not searched.
    package private(set) var unopenedArchives: [String] = []
    /// Their sizes, by which a later audit tells that something may have moved into one.
    package private(set) var archiveSizes: [Int] = []

    package init() {}

    package mutating func addUnopenedArchive(_ file: BundleFile) {
        unopenedArchives.append(file.name)
        archiveSizes.append(file.size)
    }

    package var extent: Extent {
        guard wasSearched else { return .notSearched }
        return gaps.isEmpty && !hasUnreadFiles ? .complete : .partial
    }

    package var isComplete: Bool { extent == .complete }
}

extension Coverage: JSONRepresentable {
    package var json: JSON {
        JSON([
            "coverage": extent.rawValue,
            "notInspected": gaps.map { gap in JSON(["file": gap.file, "reason": gap.reason.rawValue]) },
            "archivesNotSearched": unopenedArchives,
            "archiveSizes": archiveSizes.isEmpty ? nil : archiveSizes,
            "callsNotFollowed": unfollowedCode,
            "languagesNotRead": unreadCode.map { code in JSON(["language": code.language, "file": code.file]) },
        ])
    }
}

extension Coverage.UnfollowedCode: JSONRepresentable {
    package var json: JSON { JSON(["file": file, "reason": reason.rawValue, "functions": functions]) }
}

/// How many of an app's servers were probed.
package struct ServerCoverage: Sendable {
    package let probed: Int
    /// Out of scope, skipped or unreachable.
    package let unprobed: Int

    package init(probed: Int, unprobed: Int) {
        self.probed = probed
        self.unprobed = unprobed
    }

    package var isComplete: Bool { probed > 0 && unprobed == 0 }
}
