void prepare(WKWebView *view, _Bool isDebugBuild) {
  [view setInspectable:1];
}
