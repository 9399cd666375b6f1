import CheckedBytes
import Hosts
import Support

/// Distinguishes URLs that are only identifiers, such as XML namespaces, from URLs that are fetched.
///
/// Each `path` here is in lower case, without query or fragment.
enum IdentifierURL {
    private static let schemaSubdomains = ["schemas", "xmlns"]
    private static let schemaEndings = [".dtd", ".xsd"]
    private static let revocationSubdomains = ["ocsp", "crl"]
    private static let namingFolders = ["ns", "xmlns", "namespace", "namespaces", "schema", "schemas", "licenses"]
    /// What a form or a sample shows in place of the user's own domain.
    private static let placeholderDomains = ["mydomain.com", "yourdomain.com", "your-domain.com", "yourserver.com"]
    /// A repository, or a certificate's issuer.
    private static let referenceEndings = [".git", ".crt", ".cer"]

    /// The paths that identifier-urls.txt lists, by host.
    private static let listedPrefixes: [String: [String]] = {
        let list = String(decoding: PackageResources.identifier_urls_txt, as: UTF8.self)
        var prefixesByHost: [String: [String]] = [:]
        for line in list.components(separatedBy: "\n") where !line.isEmpty && !line.hasPrefix("#") {
            let pathStart = line.firstIndex(of: "/") ?? line.endIndex
            let host = String(line[..<pathStart])
            prefixesByHost[host, default: []].append(String(line[pathStart...]))
        }
        return prefixesByHost
    }()

    /// Whether it is surely a namespace, a schema, a licence or a revocation address.
    static func isCertain(host: Host, path: String) -> Bool {
        isListed(host: host, path: path) || isSchema(host: host, path: path)
            || isRevocationCheck(host: host, path: path)
    }

    /// Whether it is shaped like a namespace, a placeholder or a pointer for developers.
    /// A real endpoint could look the same.
    static func isLikely(host: Host, path: String, url: Bytes) -> Bool {
        // RDF namespaces end with `#`.
        if url.ends(with: "#") {
            return true
        }
        let isExampleDomain = nameWithoutWWW(of: host).components(separatedBy: ".").dropLast() == ["example"]
        if isExampleDomain, isRoot(path) {
            return true
        }
        if placeholderDomains.contains(where: { domain in host.name == domain || host.name.hasSuffix(".\(domain)") }) {
            return true
        }
        let hasNamingFolder = path.components(separatedBy: "/").contains(where: namingFolders.contains)
        return hasNamingFolder || referenceEndings.contains(where: path.hasSuffix)
    }

    /// Whether the URL is that of a CRL or an OCSP responder.
    static func isRevocationCheck(host: Host, path: String) -> Bool {
        if path.hasSuffix(".crl") {
            return true
        }
        guard isRevocationServer(host) else { return false }
        // An OCSP URL has a root path, a short name such as /gts1c3, or a request in Base64, which starts with an M.
        return isRoot(path) || path.contains("ocsp") || path.utf8.contains(where: \.isDigit) || path.hasPrefix("/m")
    }

    /// Such as `ocsp.example.com` and `crl3.example.com`.
    private static func isRevocationServer(_ host: Host) -> Bool {
        let labels = host.name.components(separatedBy: ".")
        let isSubdomain = labels.count > 2
        let role = labels[0].prefix { character in !character.isNumber }
        return isSubdomain && revocationSubdomains.contains(String(role))
    }

    private static func isListed(host: Host, path: String) -> Bool {
        guard let prefixes = listedPrefixes[nameWithoutWWW(of: host)] else { return false }
        // With the slash, a listed folder matches its own URL too.
        return prefixes.contains(where: (path + "/").hasPrefix)
    }

    private static func isSchema(host: Host, path: String) -> Bool {
        let firstLabel = host.name.components(separatedBy: ".")[0]
        return schemaSubdomains.contains(firstLabel) || schemaEndings.contains(where: path.hasSuffix)
    }

    /// Whether the path is empty or a lone slash.
    private static func isRoot(_ path: String) -> Bool {
        path.count <= 1
    }

    private static func nameWithoutWWW(of host: Host) -> String {
        let prefix = "www."
        return host.name.hasPrefix(prefix) ? String(host.name.dropFirst(prefix.count)) : host.name
    }
}
