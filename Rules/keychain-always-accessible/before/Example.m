int keep(id token) {
  return SecItemAdd(@{kSecValueData : token, kSecAttrAccessible : kSecAttrAccessibleAlways}, 0);
}
