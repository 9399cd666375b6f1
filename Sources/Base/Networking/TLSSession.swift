import COpenSSL
import CheckedBytes
import Cryptography
import Hosts

/// OpenSSL's side of one handshake. It sees only memory buffers, so that `Connection` bounds every byte and second.
final class TLSSession {
    private let ssl: OpaquePointer
    // `ssl` owns the two buffers, and frees them.
    private let fromServer: OpaquePointer?
    private let toServer: OpaquePointer?

    init(
        context: OpaquePointer, host: Host, version: TLSClient.Version, suites: SuiteSelection
    ) throws(NetworkError) {
        // An old error in this thread's OpenSSL error queue would be mistaken for an error of this handshake.
        ERR_clear_error()
        guard let ssl = SSL_new(context) else { throw .outOfMemory }
        self.ssl = ssl
        fromServer = BIO_new(BIO_s_mem())
        toServer = BIO_new(BIO_s_mem())
        SSL_set_bio(ssl, fromServer, toServer)

        guard fromServer != nil, toServer != nil, offer(version, suites), expect(host) else {
            throw .cannotOffer(version)
        }
    }

    deinit {
        SSL_free(ssl)
    }

    private func offer(_ version: TLSClient.Version, _ suites: SuiteSelection) -> Bool {
        shim_set_only_version(ssl, version.number) == 1 && SSL_set_cipher_list(ssl, suites.cipherList) == 1
    }

    /// Sets the host for SNI and for certificate verification.
    private func expect(_ host: Host) -> Bool {
        // Only Subject Alternative Names count, and a wildcard must be a whole label.
        SSL_set_hostflags(ssl, UInt32(X509_CHECK_FLAG_NEVER_CHECK_SUBJECT | X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS))
        let name = host.nameWithoutTrailingDot
        guard SSL_set1_host(ssl, name) == 1 else { return false }
        // TLS does not allow an address as a server name.
        guard host.address == nil else { return true }
        return shim_set_server_name(ssl, name) == 1
    }

    // MARK: Exchanging bytes

    /// Takes the handshake as far as the input allows. True if it needs more, and false once it is done or has failed.
    func advance() -> Bool {
        let status = SSL_connect(ssl)
        return status != 1 && SSL_get_error(ssl, status) == SSL_ERROR_WANT_READ
    }

    /// The bytes that are to go to the server.
    func takeOutput() -> [UInt8] {
        let count = BIO_ctrl_pending(toServer)
        var output = [UInt8](repeating: 0, count: count)
        guard count > 0, BIO_read(toServer, &output, Int32(count)) > 0 else { return [] }
        return output
    }

    /// Hands over bytes that came from the server.
    func supplyInput(_ bytes: [UInt8]) {
        BIO_write(fromServer, bytes, Int32(bytes.count))
    }

    // MARK: The result

    /// Nil unless the server chose a suite and sent a certificate.
    ///
    /// A server that wants a client certificate ends the handshake early, but has shown all that is needed by then.
    func result() -> TLSHandshake? {
        guard let servedChain = SSL_get_peer_cert_chain(ssl), shim_chain_count(servedChain) > 0 else { return nil }
        guard let cipher = SSL_get_current_cipher(ssl) ?? SSL_get_pending_cipher(ssl) else { return nil }

        var chain = servedChain
        var trustFailure: String?
        let verdict = SSL_get_verify_result(ssl)
        if verdict == X509_V_OK {
            chain = SSL_get0_verified_chain(ssl) ?? servedChain
        } else {
            trustFailure = String(cString: X509_verify_cert_error_string(verdict))
        }

        return TLSHandshake(
            suite: String(cString: SSL_CIPHER_get_name(cipher)),
            usesRSAKeyExchange: SSL_CIPHER_get_kx_nid(cipher) == NID_kx_rsa,
            lacksExtendedMasterSecret: SSL_ctrl(ssl, SSL_CTRL_GET_EXTMS_SUPPORT, 0, nil) == 0,
            trustFailure: trustFailure,
            encodedChain: Self.encode(chain))
    }

    private static func encode(_ chain: OpaquePointer) -> [Bytes] {
        (0..<shim_chain_count(chain)).map { index in
            OpenSSL.encoding { output in i2d_X509(shim_chain_item(chain, index), output) }
        }
    }
}

extension TLSClient.Version {
    /// The version's number on the wire.
    fileprivate var number: Int32 {
        switch self {
        case .tls10: TLS1_VERSION
        case .tls11: TLS1_1_VERSION
        case .tls12: TLS1_2_VERSION
        case .tls13: TLS1_3_VERSION
        }
    }
}
