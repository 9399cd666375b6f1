import COpenSSL
import CheckedBytes

/// A hash that is fed in parts, and that can be used again after each result.
package final class Digest {
    package enum Algorithm: String, CaseIterable, Sendable {
        case md5, sha1, sha256, sha384, sha512

        package var byteCount: Int { Int(EVP_MD_get_size(method)) }

        package func digest(of content: Bytes) -> [UInt8] {
            let hash = Digest(self)
            hash.update(content)
            return hash.finish()
        }

        var method: OpaquePointer? {
            switch self {
            case .md5: Methods.md5
            case .sha1: Methods.sha1
            case .sha256: Methods.sha256
            case .sha384: Methods.sha384
            case .sha512: Methods.sha512
            }
        }
    }

    /// The algorithms are fetched once, since a lookup takes a lock and costs more than hashing a page. They are
    /// immutable.
    private enum Methods {
        nonisolated(unsafe) static let md5 = fetch("MD5")
        nonisolated(unsafe) static let sha1 = fetch("SHA1")
        nonisolated(unsafe) static let sha256 = fetch("SHA256")
        nonisolated(unsafe) static let sha384 = fetch("SHA384")
        nonisolated(unsafe) static let sha512 = fetch("SHA512")

        private static func fetch(_ name: String) -> OpaquePointer? {
            OpenSSL.start()
            return EVP_MD_fetch(nil, name, nil)
        }
    }

    private let algorithm: Algorithm
    private let context: OpaquePointer?

    package init(_ algorithm: Algorithm) {
        OpenSSL.start()
        self.algorithm = algorithm
        context = EVP_MD_CTX_new()
        restart()
    }

    deinit {
        EVP_MD_CTX_free(context)
    }

    package func update(_ bytes: Bytes) {
        bytes.withUnsafeBytes { buffer in require(EVP_DigestUpdate(context, buffer.baseAddress, buffer.count)) }
    }

    package func finish() -> [UInt8] {
        var digest = [UInt8](repeating: 0, count: algorithm.byteCount)
        require(EVP_DigestFinal_ex(context, &digest, nil))
        restart()
        return digest
    }

    private func restart() {
        require(EVP_DigestInit_ex(context, algorithm.method, nil))
    }

    /// Hashing fails only when memory runs out, and a wrong digest would be worse than stopping.
    private func require(_ status: Int32) {
        precondition(status == 1, "OpenSSL cannot compute a hash")
    }
}
