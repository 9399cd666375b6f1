import COpenSSL
import CTermination
import Libc

/// Process-wide setup of OpenSSL.
package enum OpenSSL {
    private static let setUp: Void = {
        // Stop when memory runs out: a handshake that failed for that reason would look as if the server declined it.
        CRYPTO_set_mem_functions(
            { size, _, _ in malloc_or_stop(size) },
            { block, size, _, _ in realloc_or_stop(block, size) },
            { block, _, _ in free(block) })
        OPENSSL_init_crypto(UInt64(OPENSSL_INIT_NO_LOAD_CONFIG), nil)
    }()

    /// Call before any other use. The machine's openssl.cnf is left unread: it must not change a report, and it may
    /// forbid the very TLS versions that `probe` measures.
    package static func start() {
        setUp
    }
}
