void keep(NSString *token) {
  [[NSUserDefaults standardUserDefaults] setObject:token forKey:@"accessToken"];
}
