void share(NSString *code) {
  [[UIPasteboard generalPasteboard] setString:code];
}
