int seal(const void *key, const void *iv, const void *text, void *out) {
  return CCCrypt(kCCEncrypt, kCCAlgorithmAES, kCCOptionPKCS7Padding | kCCOptionECBMode, key, 16, iv, text, 64, out, 80, 0);
}
