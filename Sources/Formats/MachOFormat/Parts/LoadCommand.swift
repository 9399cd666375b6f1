extension MachOImage {
    /// One record of the list that follows the header.
    package struct LoadCommand: Sendable {
        /// Each command starts with its kind and its size.
        static let prefixSize = 8

        package let kind: LoadCommandKind
        // A size and an offset take less room than a range, and a hostile file can hold two million commands.
        let size: UInt32
        let offset: Int

        /// The whole command, for a reader that needs fields which the image does not give.
        package var range: Range<Int> { offset..<offset + Int(size) }
    }

    /// An `LC_` number, without the `LC_REQ_DYLD` bit.
    package struct LoadCommandKind: RawRepresentable, Hashable, Sendable {
        package static let segment = Self(rawValue: 0x01)
        package static let symbolTable = Self(rawValue: 0x02)
        package static let unixThread = Self(rawValue: 0x05)
        package static let dynamicSymbolTable = Self(rawValue: 0x0B)
        package static let loadLibrary = Self(rawValue: 0x0C)
        package static let libraryIdentity = Self(rawValue: 0x0D)
        package static let loadDynamicLinker = Self(rawValue: 0x0E)
        package static let loadWeakLibrary = Self(rawValue: 0x18)
        package static let segment64 = Self(rawValue: 0x19)
        package static let uuid = Self(rawValue: 0x1B)
        package static let runPath = Self(rawValue: 0x1C)
        package static let codeSignature = Self(rawValue: 0x1D)
        package static let segmentSplitInfo = Self(rawValue: 0x1E)
        package static let reexportLibrary = Self(rawValue: 0x1F)
        package static let lazyLoadLibrary = Self(rawValue: 0x20)
        package static let encryptionInfo = Self(rawValue: 0x21)
        package static let dyldInfo = Self(rawValue: 0x22)
        package static let loadUpwardLibrary = Self(rawValue: 0x23)
        package static let minimumMacOS = Self(rawValue: 0x24)
        package static let minimumIOS = Self(rawValue: 0x25)
        package static let functionStarts = Self(rawValue: 0x26)
        package static let dyldEnvironment = Self(rawValue: 0x27)
        package static let main = Self(rawValue: 0x28)
        package static let dataInCode = Self(rawValue: 0x29)
        package static let sourceVersion = Self(rawValue: 0x2A)
        package static let encryptionInfo64 = Self(rawValue: 0x2C)
        package static let linkerOption = Self(rawValue: 0x2D)
        package static let minimumTVOS = Self(rawValue: 0x2F)
        package static let minimumWatchOS = Self(rawValue: 0x30)
        package static let note = Self(rawValue: 0x31)
        package static let buildVersion = Self(rawValue: 0x32)
        package static let exportsTrie = Self(rawValue: 0x33)
        package static let chainedFixups = Self(rawValue: 0x34)

        package let rawValue: UInt32

        package init(rawValue: UInt32) {
            self.rawValue = rawValue
        }

        /// Takes the raw `cmd` field, which may include `LC_REQ_DYLD`.
        init(field: UInt32) {
            let requiredByLoader: UInt32 = 0x8000_0000
            rawValue = field & ~requiredByLoader
        }
    }
}
