void *wrap(void *key, id data) {
  return SecKeyCreateEncryptedData(key, kSecKeyAlgorithmRSAEncryptionOAEPSHA256, data, 0);
}
