void prepare(WKUserContentController *controller, id handler) {
  [controller addScriptMessageHandler:handler name:@"payments"];
}
