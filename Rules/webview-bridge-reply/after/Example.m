@implementation Bridge
- (void)userContentController:(id)controller didReceiveScriptMessage:(id)message replyHandler:(void (^)(id, id))reply {
  reply(@42, 0);
}
@end
