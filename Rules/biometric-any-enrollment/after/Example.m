void *makeAccessControl(void) {
  return SecAccessControlCreateWithFlags(0, kSecAttrAccessibleWhenUnlocked, kSecAccessControlBiometryCurrentSet, 0);
}
