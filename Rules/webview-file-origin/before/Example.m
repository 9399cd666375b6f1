void prepare(WKPreferences *preferences) {
  [preferences setValue:@YES forKey:@"allowFileAccessFromFileURLs"];
}
