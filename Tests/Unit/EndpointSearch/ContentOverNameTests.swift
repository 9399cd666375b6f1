import Endpoints
import Strings
import Testing

/// A file is skipped or doubted for what its bytes show, and never for its name alone.
struct ContentOverNameTests {
    private static let url = "http://a.com/x"
    private static let misleadingNames = [
        "a.png", "a.ttf", "a.zip", "a.js.map", "a.md", "a.h", "a.svg", "a.cer", "LICENSE", "README.txt",
        "Notices.plist",
        "package.json", "embedded.mobileprovision", "app.conf.js", "www/lib/x/demo/a.js", "NOTICES.Z",
    ]
    private static let trueType = "\0\u{1}\0\0\0\u{E}\0\0\0\u{3}\0`OS/2"
    private static let licence = "Permission is hereby granted, free of charge, to any person obtaining a copy"

    @Test(
        arguments: misleadingNames,
        [
            #"{"api": "http://a.com/x"}"#,
            "/* \(licence) */\nfetch('http://a.com/x')",
            "OTTO_API=http://a.com/x\n",
            "# Our servers\napi: http://a.com/x\n",
            "http://a.com/x\n",
            #"<plist version="1.0"><dict><key>feed</key><string>http://a.com/x</string></dict></plist>"#,
        ])
    func workingTextCountsUnderAnyName(name: String, text: String) throws {
        #expect(try SearchedFile(name: name, text: text).foundURLs() == [.value(Self.url)])
    }

    @Test(arguments: misleadingNames)
    func codeCountsUnderAnyName(name: String) throws {
        let file = SearchedFile(name: name, content: Executable(strings: [Self.url]).bytes)
        #expect(try file.foundURLs() == [.value(Self.url)])
    }

    @Test(arguments: ["GIF89a_URL", "RIFF", "OggS", "wOFF", "BOMStore", "ID3"])
    func textThatStartsLikeMediaIsSearched(key: String) throws {
        #expect(try SearchedFile(name: "a.gif", text: "\(key)=\(Self.url)\n").foundURLs() == [.value(Self.url)])
    }

    @Test(
        arguments: ["a.png", "a.json", "a"],
        ["GIF89a\u{1}\0", "OTTO\0\u{9}", "\0\0\0 ftypmp42", "%PDF-1.4\n", trueType])
    func mediaIsSkippedUnderAnyName(name: String, head: String) throws {
        #expect(try SearchedFile(name: name, text: "\(head)\"\(Self.url)\"").foundURLs().isEmpty)
    }

    @Test(
        arguments: ["Sockets.LICENSE", "info.txt", "data"],
        [
            "Sockets\nhttp://a.com/x\n\nPublic domain.\n",
            "http://a.com/x\n\n\(licence)\n",
            "# Changelog\n\n## 1.2.0\n- Faster\nhttp://a.com/x\n",
            "To use it, add this line to your page:\n```\n<script src=\"http://a.com/x\">\n```\n",
            #"{"name": "a", "version": "1.0.0", "homepage": "http://a.com/x"}"#,
            #"{"name": "a", "dependencies": {}, "repository": {"url": "http://a.com/x"}}"#,
            #"[{"name": "a", "license": "MIT", "link": "http://a.com/x"}]"#,
            #"{"version":3,"sources":["http://a.com/x"],"sourcesContent":["get('http://a.com/x')"],"mappings":"A"}"#,
            #"{"a@1.0.0": {"licenses": "MIT", "repository": "http://a.com/x"}}"#,
            #"[{"text": "\#(String(repeating: licence, count: 9))", "url": "http://a.com/x"}]"#,
            #"var a = {name: "a", homepage: "http://a.com/x", license: "MIT"}"#,
            #"var a = {"_resolved": "a", "author": {"url": "http://a.com/x"}}"#,
            #"var a = {references: ["http://a.com/x"]}"#,
            "- name: a\n  url: http://a.com/x\n  license: MIT\n",
            "[package]\nhomepage = \"http://a.com/x\"\n",
            "<notice><name>a</name><url>http://a.com/x</url><license>MIT License</license></notice>",
            "<html><h2>http://a.com/x</h2><pre>\(licence)</pre></html>",
            "# Issuer: O=A OU=http://a.com/x\n-----BEGIN CERTIFICATE-----\n",
            "http://a.com/x\n======\n-----BEGIN CERTIFICATE-----\n",
            "zlib\n====\nhttp://a.com/x\n(C) 1995 A\n",
            "1.2.0 (2020-01-02)\n * Faster\n   http://a.com/x\n",
            "name: a\nhomepage: http://a.com/x\ndependencies:\n  b: any\n",
            "<project><modelVersion>4</modelVersion><url>http://a.com/x</url></project>",
            "<html><p>http://a.com/x</p><p>\(licence)</p></html>",
            "<svg><metadata><dc:source>http://a.com/x</dc:source></metadata></svg>",
            "/* A test */\ndescribe('a', () => { it('gets', () => get('http://a.com/x')) })",
            """
            <plist version="1.0"><dict><key>License</key><string>MIT</string>
            <key>FooterText</key><string>http://a.com/x</string></dict></plist>
            """,
        ])
    func textAboutSoftwareHasNoValueUnderAnyName(name: String, text: String) throws {
        #expect(try !SearchedFile(name: name, text: text).foundURLs().contains(.value(Self.url)))
    }

    @Test(arguments: [
        #"{"name": "a", "version": "1.0.0", "license": "MIT", "apiUrl": "http://a.com/x"}"#,
        #"{"name": "a", "version": "1.0.0", "author": "me", "url": "http://a.com/x"}"#,
        #"{"name": "a", "version": "1.0.0", "author": "me", "server": {"url": "http://a.com/x"}}"#,
        #"{"footer": "All rights reserved", "url": "http://a.com/x"}"#,
        "<!-- \(licence) --><config><url>http://a.com/x</url></config>",
        "-- Copyright 2020 A\n-- \(licence)\nlocal url = 'http://a.com/x'",
        "name,url\nmain,http://a.com/x\n",
        "/* \(String(repeating: licence, count: 9)) */\nvar url = 'http://a.com/x'",
        "/* @license MIT. \(licence) */\nvar a = {download: 'http://a.com/x'}",
        "# \(licence)\nname: a\nurl: http://a.com/x\n",
        "<!-- \(licence) --><server name='a'><url>http://a.com/x</url></server>",
        "main\thttp://a.com/x\tfirst\n",
        #"main,"the first of our many servers","http://a.com/x""#,
        "1.2.0\nhttp://a.com/x\n",
        "\"\"\"\nCopyright 2020 A\nAll rights reserved.\n\"\"\"\nURL = 'http://a.com/x'\n",
        #"{"name": "a", "version": "1.0.0", "author": "me", "download": "http://a.com/x"}"#,
        #"{"name": "a", "version": "1.0.0", "license": "MIT", "video_source": "http://a.com/x"}"#,
        #"[{"name": "A song", "license": "CC BY", "url": "http://a.com/x"}]"#,
        #"{"note": "Public domain", "books": [{"source": {"url": "http://a.com/x"}}]}"#,
        #"var a = {license: "MIT", server: {url: "http://a.com/x"}}"#,
        #"{"version": 3, "sources": ["http://a.com/x"]}"#,
        "# Copyright 2020 A. All rights reserved.\nhttp://a.com/x\n",
        #"<svg><image href="http://a.com/x"/></svg>"#,
        "<svg><script>fetch('http://a.com/x')</script></svg>",
    ])
    func anEndpointStillCountsInTextThatOnlyResemblesIt(text: String) throws {
        #expect(try SearchedFile(name: "data", text: text).foundURLs() == [.value(Self.url)])
    }

    @Test(arguments: [
        "# A\n\nCall it so:\n\n    get('http://a.com/x');\n    close();\n",
        "<p><img src='http://a.com/x'></p>\n\n# A\n",
        "这是一个用来发送网络请求的小工具\nhttp://a.com/x\n",
    ])
    func aReadmeHasNoValue(text: String) throws {
        #expect(try SearchedFile(name: "README.md", text: text).foundURLs().isEmpty)
    }

    @Test(arguments: ["# Servers\nmain\n\(url)\n", "Our servers\nAPI=\(url)\n"])
    func aListOfServersCountsThoughNamedAsWriting(text: String) throws {
        let file = SearchedFile(name: "notices.txt", text: text)
        #expect(try file.foundURLs() == [.value(Self.url)])
    }

    @Test func aPlaceholderDomainIsNoValue() throws {
        let url = "http://crm.mydomain.com/soap"
        #expect(try SearchedFile(Executable(strings: [url])).foundURLs() == [.prose(url)])
    }

    @Test func aHeaderLeftInAFrameworkIsNoEvidence() throws {
        let header = SearchedFile(name: "Headers/a.h", text: "#import <A.h>\n#define HOME @\"\(Self.url)\"\n")
        #expect(try header.foundURLs().isEmpty)
    }

    @Test func noFieldOfACertificateIsAnEndpoint() throws {
        let address = Array(Self.url.utf8)
        let longAddress = address + [UInt8](repeating: UInt8(ascii: "x"), count: 150)
        let longForm = [0x86, 0x81, UInt8(longAddress.count)] + longAddress
        let practice = [0x2B, 0x06, 0x01, 0x05, 0x05, 0x07, 0x02, 0x01, 0x16, UInt8(address.count)] + address
        let issuer = [0xA0, 0x03, 0x02, 0x01, 0x02, 0x13, UInt8(address.count)] + address
        let whole = [0x30, 0x82, 0x00, UInt8(issuer.count)] + issuer

        for certificate in [longForm, practice, whole] {
            let constants = certificate + Array("\0http://b.org/\0".utf8)
            #expect(try SearchedFile(Executable(constants: constants)).foundURLs() == [.value("http://b.org/")])
        }
    }
}
