import Bundles
import CheckedBytes
import MachOFormat
import RuleEngine
import Support
import Unpacker

/// Unpacks each file of each bundle once for all analyses, and gives each bundle its files and its coverage.
struct ContentSearch {
    let contents: ContainerContents
    let readers: [any FileReader]
    let threads: Int
    let memory: MemoryPool
    let budgets: InputBudgets

    private var container: any Container { contents.container }
    private var layout: BundleLayout { contents.layout }

    /// Returns the errors for whatever could not be read.
    func run(on found: inout [FoundBundle]) -> [InputError] {
        // The files of all folders in one list, so that the threads can share them out.
        var files: [SearchedFile] = []
        files.reserveCapacity(container.listing.members.count)
        var rangeByFolder: [Range<Int>] = []
        let foundByFolder = found.keyed(by: \.folder)
        let adopted = AdoptedMembers(in: contents, readable: Set(foundByFolder.keys))
        let packsByFolder = Dictionary(grouping: layout.assetPacks) { pack in Self.owner(of: pack, among: foundByFolder)
        }
        for (index, folder) in layout.folders.enumerated() {
            let start = files.count
            if let bundle = foundByFolder[index] {
                addFiles(of: folder, executables: bundle.executable.members, to: &files)
                addFiles(adopted: adopted.byFolder[index] ?? [], by: folder, to: &files)
                for pack in packsByFolder[index] ?? [] { addFiles(of: pack, to: &files) }
            }
            rangeByFolder.append(start..<files.count)
        }
        for index in files.indices { files[index].offer(to: readers) }
        files += adopted.strays.map { member in
            SearchedFile(member, of: container.listing, innerStart: 0, role: .resource)
        }

        do {
            try read(&files)
        } catch {
            return [error]
        }

        let frameworks = zip(layout.folders, rangeByFolder).map { folder, range in
            FrameworkIndex(of: folder, files: files[range], in: contents)
        }
        var errors = files.filter { file in file.error != nil }.sorted(by: \.member).compactMap(\.error)
        for index in found.indices {
            let folder = found[index].folder
            let reachable = layout.lineage(of: folder).map { folder in frameworks[folder] }
            found[index].bundle.links = links(among: layout.folders[folder].links + (adopted.byFolder[folder] ?? []))
            do {
                try hand(files[rangeByFolder[folder]], frameworks: reachable, to: &found[index])
            } catch {
                // The remaining bundles are reported as not searched.
                errors.append(error.located(in: found[index].bundle.path))
                break
            }
        }
        return errors
    }

    /// The app beside the asset pack whose bundle ID is the longest prefix of the pack's name.
    private static func owner(of pack: AssetPack, among foundByFolder: [Int: FoundBundle]) -> Int {
        let name = pack.name
        let likeliest = pack.possibleOwners.max { folder -> Int in
            guard let identifier = foundByFolder[folder]?.bundle.identifier else { return 0 }
            return name.hasPrefix(identifier) ? identifier.utf8.count : 0
        }
        return likeliest ?? pack.possibleOwners[0]
    }

    private func addFiles(of pack: AssetPack, to files: inout [SearchedFile]) {
        let innerStart = pack.base.count
        files += pack.members.map { member in
            SearchedFile(member, of: container.listing, innerStart: innerStart, role: .resource)
        }
    }

    private func addFiles(of folder: BundleFolder, executables: [Int], to files: inout [SearchedFile]) {
        let listing = container.listing
        // A zip can hold the executable any number of times.
        let furtherCopies = Set(executables.dropFirst())
        for member in folder.members {
            let isExecutable = member == executables.first || furtherCopies.contains(member)
            var role = isExecutable ? BundleFile.Role.executable : .resource
            if let library = FrameworkPath(inBundle: listing.path(member).slice(from: folder.prefix.count)) {
                if library.isExecutable {
                    role = .executable
                } else if library.isLoose {
                    role = .possibleCode
                }
            }
            files.append(SearchedFile(member, of: listing, innerStart: folder.prefix.count, role: role))
        }
    }

    private func addFiles(adopted members: [Int], by folder: BundleFolder, to files: inout [SearchedFile]) {
        let listing = container.listing
        for member in members where listing.members[member].isRegular {
            let isDebugSymbols = BundleNames.isInDebugSymbols(listing.path(member)) && !holdsCode(member)
            let role: BundleFile.Role = isDebugSymbols ? .debugSymbols : .resource
            files.append(SearchedFile(member, of: listing, innerStart: folder.prefix.count, role: role))
        }
    }

    private func holdsCode(_ member: Int) -> Bool {
        guard let reader = try? container.reader(for: member) else { return true }
        // Past the limit, the file is searched, which meets the limit on bytes to search and says so.
        guard budgets[.bytesOfHeads].spend(reader.size) else { return true }
        guard let machO = try? MachOFile(reader) else { return false }
        return !machO.isDebugSymbols
    }

    /// A link that cannot be read is an error already.
    private func links(among members: [Int]) -> [BundleLink] {
        members.filter { member in !container.listing.members[member].isRegular }.compactMap { member in
            let target = try? container.linkTarget(of: member)
            return target.map { target in BundleLink(path: container.listing.path(member), target: target) }
        }
    }

    /// Reads the files that readers want by name, and then those that readers want after seeing their first bytes.
    /// Throws if a limit is exceeded.
    private func read(_ files: inout [SearchedFile]) throws(InputError) {
        let reading = ParallelReading(container: container, readers: readers, threads: threads, memory: memory)
        var pending = Array(files.indices)
        while !pending.isEmpty {
            try spendBudget(on: pending, among: files)
            var misnamed: [Int] = []
            for (index, file) in reading.read(pending, of: files) {
                if file.needsOpening, !files[index].needsOpening { misnamed.append(index) }
                files[index] = file
            }
            if let limit = reading.exceededLimit { throw limit }
            pending = misnamed.sorted()
        }
    }

    private func spendBudget(on indexes: [Int], among files: [SearchedFile]) throws(InputError) {
        for index in indexes where files[index].needsOpening {
            do {
                try budgets[.bytesToSearch].charge(files[index].file.size)
            } catch {
                throw error.located(in: files[index].file.name)
            }
        }
    }

    /// Gives the bundle its files and its coverage. `frameworks` is ordered from the bundle's own to those of the
    /// outermost enclosing bundle.
    private func hand(_ own: ArraySlice<SearchedFile>, frameworks: [FrameworkIndex], to found: inout FoundBundle)
        throws(InputError)
    {
        let code = try CodeCoverage(
            of: own, executable: found.executable, prefix: layout.folders[found.folder].prefix.text,
            frameworks: frameworks, budgets: budgets)
        found.bundle.coverage = code.coverage
        // An unresolved link in an enclosing bundle may be a framework that this bundle loads.
        if layout.lineage(of: found.folder).contains(where: contents.links.incompleteFolders.contains) {
            found.bundle.coverage.hasUnreadFiles = true
        }
        found.bundle.files = own.map(\.file)
        found.bundle.borrowedFiles = code.borrowed.map(\.file)
    }
}
