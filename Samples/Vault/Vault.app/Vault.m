#include "Frameworks.h"

@interface Notes : NSObject
@end

@implementation Notes

- (int)encrypt:(NSData *)note withKey:(NSString *)key into:(void *)output {
  const void *bytes = [key dataUsingEncoding:4].bytes;
  return CCCrypt(kCCEncrypt, kCCAlgorithm3DES, kCCOptionPKCS7Padding, bytes, 24, 0, note.bytes, note.length, output, 4096, 0);
}

// The key is one call away from the cipher.
- (int)save:(NSData *)note into:(void *)output {
  return [self encrypt:note withKey:@"only-a-sample-not-a-key!" into:output];
}

@end

@interface Session : NSObject
@end

@implementation Session

- (void)didSignIn:(NSString *)token {
  NSLog(@"Signed in, accessToken=%@", token);
  [[NSUserDefaults standardUserDefaults] setObject:token forKey:@"accessToken"];
}

- (void)unlock:(id)reply {
  [[LAContext new] evaluatePolicy:LAPolicyDeviceOwnerAuthenticationWithBiometrics localizedReason:@"Open your notes" reply:reply];
}

- (void)showHelp:(NSURL *)page in:(WKWebView *)view {
  [view loadFileURL:page allowingReadAccessToURL:[NSURL fileURLWithPath:NSHomeDirectory()]];
}

@end

int main(void) {
  load(@"https://api.example.com/v1/notes");
  return 0;
}
