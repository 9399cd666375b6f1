void keep(id token) {
  SecItemAdd(@{kSecClass : kSecClassGenericPassword, kSecValueData : token}, 0);
}
