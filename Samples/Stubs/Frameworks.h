// The declarations of CommonCrypto, Security, UIKit and WebKit that the samples and the rules' examples use.

#include "System.h"

#define YES __objc_yes
#define NO __objc_no

enum { kCCEncrypt, kCCDecrypt };
enum { kCCAlgorithmAES, kCCAlgorithmDES, kCCAlgorithm3DES };
enum { kCCOptionPKCS7Padding = 1, kCCOptionECBMode };
enum { kCCPBKDF2 = 2, kCCPRFHmacAlgSHA256 };
int CCCrypt(int operation, int algorithm, int options, const void *key, unsigned long keyLength, const void *iv,
            const void *input, unsigned long inputLength, void *output, unsigned long room, unsigned long *written);
int CCKeyDerivationPBKDF(int algorithm, const char *password, unsigned long passwordLength, const void *salt,
                         unsigned long saltLength, int prf, unsigned rounds, void *key, unsigned long keyLength);
void *CC_MD5(const void *input, unsigned length, void *digest), *CC_SHA256(const void *input, unsigned length, void *digest);
int rand(void);
unsigned arc4random(void);

enum { kSecAccessControlUserPresence = 1, kSecAccessControlBiometryAny = 2, kSecAccessControlBiometryCurrentSet = 8 };
extern id const kSecClass, kSecClassGenericPassword, kSecValueData, kSecAttrKeyType, kSecAttrKeyTypeRSA,
    kSecAttrKeySizeInBits, kSecAttrAccessible, kSecAttrAccessibleAlways, kSecAttrAccessibleWhenUnlocked,
    kSecKeyAlgorithmRSAEncryptionRaw, kSecKeyAlgorithmRSAEncryptionOAEPSHA256;
int SecItemAdd(id attributes, void *result);
void *SecKeyCreateRandomKey(id attributes, void *error);
void *SecKeyCreateEncryptedData(void *key, id algorithm, id data, void *error);
void *SecAccessControlCreateWithFlags(void *allocator, id protection, unsigned long flags, void *error);

void NSLog(NSString *format, ...);
NSString *NSHomeDirectory(void);

@interface NSObject (Frameworks)
+ (Class)class;
- (void)setValue:(id)value forKey:(NSString *)key;
@end

@interface NSNumber : NSObject
+ (id)numberWithBool:(_Bool)value;
+ (id)numberWithInt:(int)value;
@end

@interface NSDictionary : NSObject
+ (id)dictionaryWithObjects:(const id[])values forKeys:(const id[])keys count:(unsigned long)count;
@end

enum { NSDataWritingFileProtectionNone = 0x10000000, NSDataWritingFileProtectionComplete = 0x20000000 };

@interface NSData : NSObject
@property(readonly) const void *bytes;
@property(readonly) unsigned long length;
- (_Bool)writeToFile:(NSString *)path options:(unsigned long)options error:(void *)error;
@end

@interface NSString (Frameworks)
- (NSData *)dataUsingEncoding:(unsigned long)encoding;
@end

@interface NSURL (Frameworks)
+ (NSURL *)fileURLWithPath:(NSString *)path;
@end

@interface NSUserDefaults : NSObject
+ (NSUserDefaults *)standardUserDefaults;
- (void)setObject:(id)value forKey:(NSString *)key;
@end

@interface NSKeyedUnarchiver : NSObject
+ (id)unarchiveObjectWithData:(NSData *)data;
+ (id)unarchivedObjectOfClass:(Class)kind fromData:(NSData *)data error:(void *)error;
@end

enum { LAPolicyDeviceOwnerAuthenticationWithBiometrics = 1 };

@interface LAContext : NSObject
- (void)evaluatePolicy:(long)policy localizedReason:(NSString *)reason reply:(id)reply;
@end

@interface UIPasteboard : NSObject
+ (UIPasteboard *)generalPasteboard;
+ (UIPasteboard *)pasteboardWithUniqueName;
- (void)setString:(NSString *)text;
@end

@interface WKPreferences : NSObject
@end

@interface WKUserContentController : NSObject
- (void)addScriptMessageHandler:(id)handler name:(NSString *)name;
- (void)removeScriptMessageHandlerForName:(NSString *)name;
@end

@interface WKScriptMessage : NSObject
- (WKWebView *)webView;
@end

@interface WKWebView (Frameworks)
- (void)setInspectable:(_Bool)flag;
- (id)loadFileURL:(NSURL *)file allowingReadAccessToURL:(NSURL *)folder;
- (id)loadHTMLString:(NSString *)page baseURL:(NSURL *)base;
- (void)evaluateJavaScript:(NSString *)script completionHandler:(id)handler;
@end
