void *makeAccessControl(void) {
  return SecAccessControlCreateWithFlags(0, kSecAttrAccessibleWhenUnlocked, kSecAccessControlUserPresence, 0);
}
