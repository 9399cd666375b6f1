import Bundles
import CheckedBytes
import MachOFormat
import Support
import Unpacker

/// Works out what an input is, by its content, and reads it and the archives inside it.
struct InputReader {
    let containers: ContainerReader
    let options: Auditor.Options

    /// The input's own inspection comes first. It is left out if the input holds nothing but archives of apps.
    func read(_ input: Input) -> [Inspection] {
        var inspection = Inspection(path: input.name)
        do throws(InputError) {
            switch input.content {
            case .unreadable(let error):
                throw error
            case .folder(let path, let companion):
                return try read(try Folder(path: path, companion: companion), startingFrom: inspection)
            case .file(let path):
                return try read(try Source(path: path), into: &inspection)
            case .opened(let source):
                return try read(source, into: &inspection)
            }
        } catch {
            inspection.errors.append(error)
            return [inspection]
        }
    }

    private func read(_ source: Source, into inspection: inout Inspection) throws(InputError) -> [Inspection] {
        if options.hashesInput { inspection.sha256 = try source.sha256() }
        switch try FileFormat(of: source) {
        case .zip(let zip):
            return try read(zip, startingFrom: inspection)
        case .machO:
            let file = LoneFile(source, named: inspection.path)
            containers.read(try BareExecutable.bundle(in: file), in: file, into: &inspection)
        case .other:
            var bundle = try BarePlist.bundle(in: source, named: inspection.path)
            try containers.readPlists(of: &bundle, budgets: InputBudgets())
            inspection.bundles = [bundle]
        }
        return [inspection]
    }

    private func read(_ container: any Container, startingFrom start: Inspection) throws(InputError) -> [Inspection] {
        let budgets = InputBudgets(storedSize: container.storedSize)
        var outer = start
        var inner: [Inspection] = []
        for member in try containers.read(container, budgets: budgets, into: &outer) {
            do {
                try budgets[.innerArchives].charge(1)
            } catch {
                outer.errors.append(error)
                break
            }
            let archive = InnerArchive(container: container, member: member)
            if let inspection = read(archive, inside: outer.path, budgets: budgets) { inner.append(inspection) }
        }

        guard outer.isEmpty else { return [outer] + inner }
        guard inner.isEmpty else { return inner }
        throw AppSubstitute.explainAbsenceOfApps(in: container.listing)
    }

    /// Nil for a .zip that holds no app, such as a zip of dSYMs or logs.
    private func read(_ archive: InnerArchive, inside outerName: String, budgets: InputBudgets) -> Inspection? {
        var inspection = Inspection(path: archive.name(inside: outerName))
        do throws(InputError) {
            try archive.withSource(checkingCRC: options.searchesCode, budgets: budgets) { source throws(InputError) in
                guard let zip = try ZipArchive(source) else {
                    if archive.mustHoldApp { throw InputError("it is not a zip") }
                    return
                }
                let deeper = try containers.read(zip, budgets: budgets, into: &inspection)
                inspection.errors += InnerArchive.errors(forDeeper: deeper, in: zip.listing)
                if inspection.isEmpty, archive.mustHoldApp { throw AppSubstitute.explainAbsenceOfApps(in: zip.listing) }
                if options.hashesInput, !inspection.isEmpty { inspection.sha256 = try source.sha256() }
            }
        } catch {
            inspection.errors.append(error)
        }
        return inspection.isEmpty ? nil : inspection
    }
}

extension Inspection {
    /// An inspection with no bundles and no errors would be mistaken for a clean result.
    fileprivate var isEmpty: Bool { bundles.isEmpty && errors.isEmpty }
}
