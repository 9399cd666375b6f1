import Bundles
import CheckedBytes
import Plist
import Support
import Unpacker

/// Reads the Info.plists of a container, and charges the work to the input's budget.
///
/// An error in one plist is returned as a `Result`, so that the others can still be read. An exhausted budget is
/// thrown, which ends the reading.
struct PlistLoader {
    let container: any Container
    let budgets: InputBudgets

    func content(of member: Int) throws(InputError) -> Result<Bytes, InputError> {
        let listed = container.listing.members[member]
        guard listed.isRegular else {
            return .failure(InputError("it is a link or a special file, which is not followed"))
        }
        guard listed.size <= PlistLimits.bytes else { return .failure(PlistLimits.tooLarge) }
        try budgets[.plistBytes].charge(listed.size)
        do {
            let content = try container.open(member).readAll(limit: listed.size, expecting: listed.size)
            return content.map(Result.success) ?? .failure(PlistLimits.tooLarge)
        } catch {
            return .failure(error)
        }
    }

    func parse(_ content: Bytes, of member: Int) throws(InputError) -> Result<InfoPlist, InputError> {
        let plist: InfoPlist
        do {
            plist = try InfoPlist(file: container.listing.name(member), content: content)
        } catch {
            if PlistDocument.isBinary(content) { try budgets[.brokenBinaryPlists].charge(1) }
            return .failure(error)
        }
        let size = PlistSize(of: plist.document.root)
        try budgets[.plistValues].charge(size.valueCount)
        try budgets[.plistText].charge(size.textSize)
        return .success(plist)
    }

    /// Nil if the member is not a readable Info.plist.
    func plist(at member: Int) throws(InputError) -> InfoPlist? {
        guard case .success(let content) = try content(of: member) else { return nil }
        guard case .success(let plist) = try parse(content, of: member) else { return nil }
        return plist
    }
}
