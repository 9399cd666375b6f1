void readName(WKWebView *view, id handler) {
  [view evaluateJavaScript:@"document.querySelector('#name').value" completionHandler:handler];
}
