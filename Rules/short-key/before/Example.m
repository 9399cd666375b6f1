void *makeKey(void) {
  return SecKeyCreateRandomKey(@{kSecAttrKeyType : kSecAttrKeyTypeRSA, kSecAttrKeySizeInBits : @1024}, 0);
}
