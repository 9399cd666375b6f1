int derive(const char *password, unsigned long length, const void *salt, void *key) {
  return CCKeyDerivationPBKDF(kCCPBKDF2, password, length, salt, 16, kCCPRFHmacAlgSHA256, 1000, key, 32);
}
