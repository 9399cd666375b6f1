int seal(const void *key, const void *iv, const void *text, void *out) {
  return CCCrypt(kCCEncrypt, kCCAlgorithm3DES, kCCOptionPKCS7Padding, key, 24, iv, text, 64, out, 80, 0);
}
