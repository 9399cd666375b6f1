void show(WKWebView *view, NSURL *page) {
  [view loadFileURL:page allowingReadAccessToURL:page];
}
