import CheckedBytes

/// Tells whether markup or a script loads a URL, and whether it then runs it.
extension MatchContext {
    /// The last is the start page of a Cordova app.
    private static let activeTags = ["script", "iframe", "frame", "content"]
    /// All but `link` are SVG elements.
    private static let tagsThatLoadHref = ["link", "script", "image", "use"]
    private static let scriptLoaders: [StaticString] = ["import", "importscripts", "getscript"]
    private static let scriptEndings: [StaticString] = [".js", ".mjs"]
    /// The maximum number of bytes between an attribute's name and its value, as in `src=\"" + "`.
    private static let openingReach = 12
    /// How many bytes to search backwards for the start of a statement.
    private static let statementReach = 200

    /// Nil unless the bytes before the URL show that web content loads it.
    func webUse(of url: Range<Int>) -> WebUse? {
        guard syntax != .document, syntax != .style else { return nil }
        if let tag = tagThatLoads(valueAt: url.lowerBound) {
            let isActive = Self.activeTags.contains(tag.name) || (tag.name == "link" && tag.mentions("modulepreload"))
            return isActive ? .active : .passive
        }
        guard text.byte(at: url.lowerBound - 1).isQuote else { return nil }
        let statement = statement(before: url.lowerBound - 1)
        return importsScript(statement) || setsActiveSource(statement, to: url) ? .active : nil
    }

    /// Whether the URL is in an HTML comment inside a string, which `CommentLexer` does not scan.
    func isInCommentOfEmbeddedMarkup(_ url: Range<Int>) -> Bool {
        guard syntax != .markup else { return false }
        let lead = string(before: url.lowerBound, reach: Tag.reach)
        guard let opener = lead.lastIndexIgnoringCase(of: "<!--"), !lead.matches("<!--[if", at: opener) else {
            return false
        }
        let isStillOpen = lead.firstIndex(of: "-->", from: opener) == nil
        return isStillOpen && text.slice(from: url.upperBound, to: url.upperBound + Tag.reach).contains("-->")
    }

    /// Whether the URL is `server.url` in JSON, which is where Capacitor's configuration has the start page.
    func isServerURL(_ url: Range<Int>) -> Bool {
        guard syntax == .text, text.matches(#""url""#, before: endOfKey(before: url.lowerBound - 1)) else {
            return false
        }
        let lead = text.slice(from: url.lowerBound - Tag.reach, to: url.lowerBound)
        guard let brace = lead.lastIndex(of: "{") else { return false }
        return text.matches(#""server""#, before: endOfKey(before: url.lowerBound - lead.count + brace))
    }

    private func endOfKey(before value: Int) -> Int {
        let colon = lastNonSpace(before: value)
        return lastNonSpace(before: colon) + 1
    }

    // MARK: Markup

    private func tagThatLoads(valueAt start: Int) -> Tag? {
        var equalsSign = start - 1
        while equalsSign > start - Self.openingReach, text.byte(at: equalsSign).isAny(of: "\"'`\\+ \t\r\n") {
            equalsSign -= 1
        }
        guard text.byte(at: equalsSign) == "=" else { return nil }

        let nameEnd = lastNonSpace(before: equalsSign) + 1
        if isAttribute("src", endingAt: nameEnd) {
            return Tag(around: equalsSign, in: text)
        }
        guard isAttribute("href", endingAt: nameEnd), let tag = Tag(around: equalsSign, in: text) else { return nil }
        return Self.tagsThatLoadHref.contains(tag.name) ? tag : nil
    }

    /// False for the end of a longer name, such as `data-src` and `image.src`.
    private func isAttribute(_ name: StaticString, endingAt end: Int) -> Bool {
        guard text.matchesIgnoringCase(name, before: end) else { return false }
        let start = end - name.utf8CodeUnitCount
        let followsEscapedSpace = text.byte(at: start - 2) == "\\"
        return !text.byte(at: start - 1).isHostCharacter || followsEscapedSpace
    }

    // MARK: Scripts

    private func statement(before quote: Int) -> Bytes {
        let lead = string(before: quote, reach: Self.statementReach)
        let start = (lead.lastIndex(of: ";") ?? -1) + 1
        let end = lead.lastIndex { byte in !byte.isSpace && byte != "\\" } ?? -1
        return lead.slice(from: start, to: end + 1)
    }

    /// Whether the statement continues with a module's URL, or with an argument of a function that loads a script.
    private func importsScript(_ statement: Bytes) -> Bool {
        if statement.endsWithWord("import") {
            return !statement.ends(with: "@import")
        }
        if statement.endsWithWord("from") {
            return statement.contains("import") || statement.contains("export")
        }
        guard let parenthesis = statement.lastIndex(of: "("), statement.firstIndex(of: ")", from: parenthesis) == nil
        else { return false }
        let callee = statement.slice(to: parenthesis)
        let isFirstArgument = !statement.slice(from: parenthesis).contains(",")
        return isFirstArgument
            ? Self.scriptLoaders.contains(where: callee.endsWithWord) : callee.ends(with: "importScripts")
    }

    /// Whether the statement gives the URL to a script or a frame, as in `element.src = ` and `setAttribute("src", `.
    private func setsActiveSource(_ statement: Bytes, to url: Range<Int>) -> Bool {
        guard let property = statement.lastIndexIgnoringCase(of: "src"), isSet(property, in: statement) else {
            return false
        }
        let address = text.slice(url)
        let path = address.slice(to: address.firstIndex(of: "?") ?? address.count)
        if Self.scriptEndings.contains(where: path.endsIgnoringCase) {
            return true
        }
        let receiverStart = statement.slice(to: property).lastIndex { byte in byte.isAny(of: " ,{\n") } ?? 0
        return Self.namesActiveElement(statement.slice(from: receiverStart, to: property))
            || followsCreationOfActiveElement(url.lowerBound)
    }

    /// Whether the rest of the statement assigns the URL to the property, directly or as one branch of a `?:`
    /// expression.
    private func isSet(_ property: Int, in statement: Bytes) -> Bool {
        let rest = statement.slice(from: property + "src".utf8.count)
        if statement.byte(at: property - 1).isPlainQuote {
            return rest.count <= Self.openingReach && rest.ends(with: ",")
        }
        guard statement.byte(at: property - 1) == ".", rest.first(where: { byte in !byte.isSpace }) == UInt8(ascii: "=")
        else { return false }
        let isComparison = rest.starts(with: "==") || rest.starts(with: " ==")
        let endsInValue = rest.ends(with: "?") || (rest.ends(with: ":") && rest.contains("?"))
        return !isComparison && (endsInValue || rest.allSatisfy { byte in byte.isAny(of: "= (") })
    }

    private func followsCreationOfActiveElement(_ offset: Int) -> Bool {
        let call: StaticString = "createelement("
        let lead = string(before: offset, reach: Tag.reach)
        guard let creation = lead.lastIndexIgnoringCase(of: call) else { return false }
        let rest = lead.slice(from: creation + call.utf8CodeUnitCount)
        let argument = rest.slice(to: rest.firstIndex(of: ")") ?? 0)
        return Self.namesActiveElement(argument) && !rest.contains("new Image")
    }

    private static func namesActiveElement(_ code: Bytes) -> Bool {
        let namesScript = code.lastIndexIgnoringCase(of: "script") != nil && !code.contains("escription")
        return namesScript || code.lastIndexIgnoringCase(of: "iframe") != nil || code.endsWithWord("frame.")
    }
}
