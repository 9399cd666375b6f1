void *makeKey(void) {
  return SecKeyCreateRandomKey(@{kSecAttrKeyType : kSecAttrKeyTypeRSA, kSecAttrKeySizeInBits : @3072}, 0);
}
