import CheckedBytes
import LoadedCode
import Testing

struct SwiftNameTests {
    @Test(arguments: [
        ("$s4Shop6ClientC4loadyyF", "Shop.Client.load"),
        ("$s4Shop6ClientC4loadyyFyycfU_", "closure in Shop.Client.load"),
        ("$s4Shop6ClientC3urlACSS_tcfC", "Shop.Client.init"),
        ("$s9Alamofire15SessionDelegateC03urlB0_4taskyyF", "Alamofire.SessionDelegate.urlSession"),
        ("$s4Shop6Hidden33_0123456789ABCDEF0123456789ABCDEFLLC3runyyF", "Shop.Hidden.run"),
        ("$s4Shop3BoxVAASiRszlE4openyyF", "Shop.Box.open"),
        ("$s10Foundation3URLV4ShopE6secureACvg", "Foundation.URL.secure"),
        ("$sSo15NSURLCredentialC5trustABSo11SecTrustRefa_tcfcTO", "NSURLCredential.init"),
        ("_TTSf4g_n___TFC4Shop6Client4loadfT_T_", "Shop.Client.load"),
        ("_TtC4Shop6Client", "Shop.Client"),
        ("_TtC4ShopP33_0123456789ABCDEF0123456789ABCDEF6Hidden", "Shop.Hidden"),
    ])
    func aSymbolBecomesItsPath(symbol: String, path: String) {
        #expect(SwiftName.readable(Bytes(symbol.utf8)) == path)
    }

    @Test(arguments: ["main", "$s", "$s99a", "$s0Z", "_T"])
    func anythingElseHasNone(symbol: String) {
        #expect(SwiftName.readable(Bytes(symbol.utf8)) == nil)
    }

    /// Each dictionary has the one before as its key and its value, so the full name would take gigabytes.
    @Test func typesThatDoubleAtEachStepCostNothing() {
        let type = "CDEFGHIJKLMNOPQRSTUVWXYZ".reduce("SaySiG") { inner, letter in "SDy\(inner)A\(letter)G" }
        #expect(SwiftName.readable(Bytes("$s1a1fyy\(type)F".utf8)) == "a.f")
    }
}
