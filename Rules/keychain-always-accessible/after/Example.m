int keep(id token) {
  return SecItemAdd(@{kSecValueData : token, kSecAttrAccessible : kSecAttrAccessibleWhenUnlocked}, 0);
}
