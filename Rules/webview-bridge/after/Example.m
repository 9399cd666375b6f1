void prepare(WKUserContentController *controller, id handler) {
  [controller removeScriptMessageHandlerForName:@"payments"];
}
