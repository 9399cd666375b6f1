void hashPassword(const char *password, unsigned length, void *digest) {
  CC_MD5(password, length, digest);
}
