void hashFile(const char *content, unsigned length, void *digest) {
  CC_SHA256(content, length, digest);
}
