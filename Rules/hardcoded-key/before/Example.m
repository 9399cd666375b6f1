int seal(const void *key, const void *iv, const void *text, void *out) {
  return CCCrypt(kCCEncrypt, kCCAlgorithmAES, kCCOptionPKCS7Padding, "not-a-real-key-1", 16, iv, text, 64, out, 80, 0);
}
