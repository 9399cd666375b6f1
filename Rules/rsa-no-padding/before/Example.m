void *wrap(void *key, id data) {
  return SecKeyCreateEncryptedData(key, kSecKeyAlgorithmRSAEncryptionRaw, data, 0);
}
