void show(WKWebView *view) {
  [view loadHTMLString:@"<p>Welcome</p>" baseURL:0];
}
