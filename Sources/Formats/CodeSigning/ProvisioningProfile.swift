import CheckedBytes
import Cryptography
import Plist
import Support

/// What a provisioning profile permits. It keeps neither the names nor the device ids that profiles hold.
package struct ProvisioningProfile: Sendable {
    package let grants: [PlistEntry]
    package let team: String?
    /// The SHA-256 of each certificate that may sign the code.
    package let certificates: Set<[UInt8]>
    package let expiry: Day?
    package let provisionsAllDevices: Bool
    /// Nil if the profile has no list of devices.
    package let deviceCount: Int?

    /// `content` is the plist inside the CMS message.
    package init(_ content: Bytes) throws(InputError) {
        let document = try PlistDocument.signed(content)
        grants = document["Entitlements"]?.entries ?? []
        team = document["TeamIdentifier"]?.elements?.first?.string
        let stored = document["DeveloperCertificates"]?.elements ?? []
        certificates = Set(stored.compactMap(\.data).map { der in SHA256.digest(of: Bytes(der)) })
        expiry = Self.expiry(in: content)
        provisionsAllDevices = document["ProvisionsAllDevices"] == .boolean(true)
        deviceCount = document["ProvisionedDevices"]?.elements?.count
    }

    /// The plist readers do not keep dates, so this searches the text. Apple writes the date in plain XML, which the
    /// profile's signature covers.
    private static func expiry(in content: Bytes) -> Day? {
        let opening: StaticString = "<date>"
        guard let key = content.firstIndex(of: "<key>ExpirationDate</key>"),
            let date = content.firstIndex(of: opening, from: key), let time = content.firstIndex(of: "T", from: date)
        else { return nil }
        return Day(content.slice(from: date + opening.utf8CodeUnitCount, to: time).text)
    }
}

extension PlistValue {
    var data: [UInt8]? {
        guard case .data(let bytes) = self else { return nil }
        return bytes
    }
}
