void didSignIn(NSString *token) {
  NSLog(@"Signed in, accessToken=%@", token);
}
