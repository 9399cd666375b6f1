unsigned makeSessionToken(void) {
  return arc4random();
}
