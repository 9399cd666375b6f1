// Just enough of Apple's headers to compile the samples without an SDK.

@interface NSObject
+ (id)new;
@end

@interface NSString : NSObject
@end

@interface NSURL : NSObject
+ (NSURL *)URLWithString:(NSString *)text;
@end

@interface NSURLSession : NSObject
+ (NSURLSession *)sharedSession;
- (id)dataTaskWithURL:(NSURL *)url;
@end

@interface WKWebView : NSObject
@end

int SecTrustSetExceptions(void *trust, const void *exceptions);
void *nw_connection_create(void *endpoint, void *parameters);

static inline void load(NSString *url) { [[NSURLSession sharedSession] dataTaskWithURL:[NSURL URLWithString:url]]; }
