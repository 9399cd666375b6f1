void share(NSString *code) {
  [[UIPasteboard pasteboardWithUniqueName] setString:code];
}
