void prepare(WKPreferences *preferences) {
  [preferences setValue:@NO forKey:@"allowFileAccessFromFileURLs"];
}
