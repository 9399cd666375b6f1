@implementation Bridge
- (void)userContentController:(id)controller didReceiveScriptMessage:(WKScriptMessage *)message {
  [[message webView] evaluateJavaScript:@"receive(42)" completionHandler:0];
}
@end
