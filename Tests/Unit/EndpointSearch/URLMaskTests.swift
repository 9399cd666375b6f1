import Redaction
import Support
import Testing

struct URLMaskTests {
    struct Example: Sendable {
        let url: String
        let masked: String
    }

    @Test(arguments: [
        Example(url: "http://bob:hunter2@a.com/x", masked: "http://***@a.com/x"),
        Example(url: "http://a.com/?k=secret&q=%@&flag#t=1", masked: "http://a.com/?k=***&q=%@&flag#t=***"),
        Example(url: "http://a.com/hook/T024BE7LD9aBcDeFgH12/post", masked: "http://a.com/hook/***/post"),
        Example(url: "http://a.com/x;jsessionid=abc", masked: "http://a.com/x;jsessionid=***"),
        Example(url: "http://a.com/123e4567-e89b-12d3-a456-426614174000", masked: "http://a.com/***"),
        Example(url: "http://a.com/k/q7Zr-2xVb_9LmT-c4Hs_8WnE/x", masked: "http://a.com/k/***/x"),
        Example(url: "http://a.com/AIzaSyabcde-fghij_klmno", masked: "http://a.com/***"),
        Example(url: "http://a.com/token/x7k2p9/list", masked: "http://a.com/token/***/list"),
        Example(url: "http://a.com/find%3fkey%3Dabc/def", masked: "http://a.com/find%3F***"),
        Example(url: "http://a.com/key%253Dabc/x", masked: "http://a.com/***/x"),
        Example(url: "http://a.com/?key%3Dabc", masked: "http://a.com/?***"),
        Example(url: "http://a.com/?hunter2", masked: "http://a.com/?***"),
        Example(url: "http://a.com/?pw=ab#cd", masked: "http://a.com/?pw=***#***"),
        Example(url: "http://a.com&key=abc", masked: "http://a.com&key=***"),
        Example(url: "http://bob@b.org:9pw#x@a.com/", masked: "http://***@a.com/"),
        Example(url: "http://bob:p@ss/w?d@a.com/x", masked: "http://***@a.com/x"),
        Example(url: "http://bob:123/4@a.com:81/x", masked: "http://***@a.com:81/x"),
        Example(url: "http://a.com:%d/users/bob@b.org", masked: "http://a.com:%d/users/***"),
        Example(url: "http://bob:9pw", masked: "http://bob:***"),
    ])
    func secretsAreMasked(example: Example) {
        #expect(URLMask.masked(example.url) == example.masked)
        #expect(URLMask.masked(example.masked) == example.masked)
    }

    @Test(arguments: [
        "http://a.com/v2/user-settings/index.html", "http://a.com/token/refresh", "http://a.com/auth/oauth2",
        "http://a.com/Getting-Started-With-iOS-17", "http://a.com/js/jquery-3.6.0.min.js",
        "http://a.com/Annual%20Report%202024%20FINAL.pdf", "http://a.com:8080/img/logo@2x.png",
        "http://nas:8080/img/logo@2x.png", "http://[2001:db8::1]:81/x",
    ])
    func anOrdinaryURLStays(url: String) {
        #expect(URLMask.masked(url) == url)
    }

    @Test(arguments: ["a.com", "*.a.com", "a.com:http", "10.0.0.0/8", "fe80::/10", "https://a.com/v1", "icon@2x.png"])
    func anOrdinaryKeyStays(key: String) {
        #expect(URLMask.maskedIfURL(key) == key)
    }

    @Test(arguments: [
        "password", "user[password]", "newPassword2", "PASSWD", "userpassword", "password_confirmation", "pass",
        "access_token", "accesstoken", "X-Auth-Token", "X-API-Key", "APIKey", "client_secret", "JSESSIONID",
    ])
    func aCredentialIsKnownByItsName(name: String) {
        #expect(CredentialName.matches(name))
    }

    @Test(arguments: [
        "tokenizer", "passenger", "nextPageToken", "page_token", "token_type", "boarding_pass", "bypass", "author",
        "secretary", "key", "Sec-WebSocket-Key", "X-Playback-Session-Id", "max_tokens", "",
    ])
    func anOrdinaryNameIsNoCredential(name: String) {
        #expect(!CredentialName.matches(name))
    }
}
