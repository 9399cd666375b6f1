void *makeAccessControl(void) {
  return SecAccessControlCreateWithFlags(0, kSecAttrAccessibleWhenUnlocked, kSecAccessControlBiometryAny, 0);
}
