void readName(WKWebView *view, id handler) {
  [view evaluateJavaScript:@"document.title" completionHandler:handler];
}
