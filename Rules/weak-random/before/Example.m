unsigned makeSessionToken(void) {
  return rand();
}
