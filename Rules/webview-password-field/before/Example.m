void show(WKWebView *view) {
  [view loadHTMLString:@"<input type='password' name='secret'>" baseURL:0];
}
