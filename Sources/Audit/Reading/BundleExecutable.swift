import Bundles
import CheckedBytes
import Support
import Unpacker

/// The file that a bundle's plist names as its executable.
struct BundleExecutable {
    /// One member, unless it is missing or a zip holds it twice.
    let members: [Int]
    /// Where it is, or should be.
    let path: String
}

extension BundleExecutable {
    init(of folder: BundleFolder, plist: InfoPlist, in listing: Listing, links: Links) {
        let isMacLayout = plist.file.lowercased().hasPrefix(folder.prefix.text.lowercased() + "contents/")
        let innerFolder = Bytes(literal: isMacLayout ? "Contents/MacOS/" : "")
        let bundleName = folder.pathBytes.lastPart
        let statedName =
            plist.text("CFBundleExecutable") ?? bundleName.slice(to: bundleName.lastIndex(of: ".") ?? 0).text

        let nameStart = folder.prefix.count + innerFolder.count
        let neighbours = listing.members(among: folder.members + folder.links) { path in
            path.firstIndex(of: "/", from: nameStart) == nil
                && path.slice(from: folder.prefix.count).starts(with: innerFolder)
        }
        let named = Self.members(named: statedName, among: neighbours, in: listing)
        let files = named.filter { member in listing.members[member].isRegular }
        // A link is followed only within the bundle. Code elsewhere is searched, but not as this bundle's executable.
        let linked = Set(named.compactMap { member in links.destinations[member]?.member })
        members = linked.isEmpty ? files : files + folder.members.filter(linked.contains)
        path = members.first.map(listing.name) ?? folder.prefix.text + innerFolder.text + statedName
    }

    private static func members(named stated: String, among neighbours: [Int], in listing: Listing) -> [Int] {
        func name(of member: Int) -> Bytes { listing.path(member).lastPart }

        let lowercased = stated.lowercased()
        let inAnyCase = neighbours.filter { member in name(of: member).text.lowercased() == lowercased }
        let exact = inAnyCase.filter { member in name(of: member).text == stated }
        if !exact.isEmpty { return exact }
        if !inAnyCase.isEmpty || stated.utf8.allSatisfy(\.isASCII) { return inAnyCase }

        // A name in a legacy code page cannot be compared with the plist's, and the code page is not guessed. If just one
        // file has such a name, it can only be that one.
        let undecodable = neighbours.filter { member in String(validating: name(of: member), as: UTF8.self) == nil }
        let withoutExtension = undecodable.filter { member in name(of: member).contains(".") == stated.contains(".") }
        return withoutExtension.count == 1 ? withoutExtension : []
    }
}
