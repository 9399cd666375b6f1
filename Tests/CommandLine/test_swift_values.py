"""Values as Swift passes them. Each source is compiled once, and each of its functions is one case."""

import functools
import json

import pytest
from apps import app
from compiling import full_swift

pytestmark = [pytest.mark.needs("lld"), pytest.mark.needs("Linux")]

LEVELS = ["-Onone", "-O", "-Osize"]
SOURCE = """
import FoundationEssentials

@_silgen_name("$s4Shop4takeyySSF") func take(_ text: String)
@_silgen_name("$s4Shop5storeyySDySSypGF") func store(_ query: [String: Any])
@_silgen_name("pause") func pause() async

@inline(never) func third(_ version: Int32) { SSLSetProtocolVersionMin(nil, version); work(3) }
@inline(never) func second(_ version: Int32) { third(version); work(2) }
@inline(never) func first(_ version: Int32) { second(version); work(1) }
public func callers() { first(101); work(0) }

@inline(never) func least() -> Int32 { work(4); return 102 }
public func getter() { SSLSetProtocolVersionMin(nil, least()); work(5) }

enum Defaults { static let version: Int32 = { work(6); return 103 }() }
public func lazyStatic() { SSLSetProtocolVersionMin(nil, Defaults.version); work(7) }

public func branches() { SSLSetProtocolVersionMin(nil, choice() > 0 ? 104 : 105); work(8) }

public func afterAwait() async { let version: Int32 = 106; await pause(); SSLSetProtocolVersionMin(nil, version) }

@inline(never) func later(_ version: Int32) async { await pause(); SSLSetProtocolVersionMin(nil, version); work(9) }
public func asyncCaller() async { await later(107); work(10) }

@inline(never) func inTask(_ version: Int32) { Task { SSLSetProtocolVersionMin(nil, version) } }
public func task() { inTask(108); work(11) }

final class Client { let version: Int32; @inline(never) init(_ given: Int32) { version = given; work(12) }
    @inline(never) func prepare() { SSLSetProtocolVersionMin(nil, version); work(13) } }
public func field() { Client(109).prepare(); work(14) }

public func array() { let key: [UInt8] = [1, 2, 3, 4, 5, 6, 7, 8, 9]; CCCrypt(0, 0, 1, key, key.count, nil) }
public func data() {
    let key = "nineteen bytes long".data(using: .utf8)!
    key.withUnsafeBytes { _ = CCCrypt(0, 0, 2, $0.baseAddress, $0.count, nil) }
}
public func utf8() {
    let key = Data("twenty-one bytes long".utf8)
    key.withUnsafeBytes { _ = CCCrypt(0, 0, 3, $0.baseAddress, $0.count, nil) }
}
public func changed() { var key: [UInt8] = [1, 2, 3]; key[Int(choice())] = 7; CCCrypt(0, 0, 4, key, 3, nil) }
public func cString() { "a string that is not small".withCString { track($0) } }
public func bridged() { track("passed as a C string") }
public func appended() { var text = "first half, "; text.append("and the second half"); take(text) }
public func dictionary() { store(["accessible": "always", "size": 1024, "sync": false]) }

public func streamSettings() { store(["kCFStreamSSLValidatesCertificateChain": false, "level": 1]) }
public func laterEntry() {
    var settings: [String: Any] = [:]
    settings["kCFStreamSSLAllowsAnyRoot"] = true
    store(settings)
}
public func overwrittenEntry() {
    var settings: [String: Any] = ["kCFStreamSSLAllowsAnyRoot": true]
    settings["kCFStreamSSLAllowsAnyRoot"] = false
    store(settings)
}
public func copiedFirst() {
    var settings: [String: Any] = ["kCFStreamSSLAllowsAnyRoot": true]
    let old = settings
    settings["kCFStreamSSLAllowsAnyRoot"] = false
    store(settings)
    store(old)
}
public func acceptAll() { sec_protocol_options_set_verify_block(nil, { _, _, complete in complete?(true) }, nil) }
public func evaluate() {
    sec_protocol_options_set_verify_block(
        nil, { _, trust, complete in complete?(SecTrustEvaluateWithError(sec_trust_copy_ref(trust), nil)) }, nil)
}
"""


@functools.cache
def built(level):
    return app(files={"Shop": full_swift(SOURCE, level)})


def calls(tool, level, name):
    return json.loads(tool.run("calls", tool.write("Shop.ipa", built(level)), name, "--format", "json").stdout)["calls"]


@pytest.mark.parametrize("level", LEVELS)
def test_each_way_to_pass_a_number(tool, level):
    versions = [call["arguments"][1] for call in calls(tool, level, "SSLSetProtocolVersionMin")]
    assert sorted({value for version in versions for value in version["values"]}) == list(range(101, 110))
    assert [version for version in versions if not version["values"]] == []


@pytest.mark.parametrize("level", LEVELS)
def test_each_way_to_pass_a_key(tool, level):
    keys = {call["arguments"][2]["values"][0]: call["arguments"][3]["values"] for call in calls(tool, level, "CCCrypt")}
    assert keys == {1: ["9 bytes"], 2: ["19 bytes"], 3: ["21 bytes"], 4: []}


@pytest.mark.parametrize("level", LEVELS)
def test_each_way_to_pass_a_string(tool, level):
    found = calls(tool, level, "track") + calls(tool, level, "Shop.take")
    assert {value for call in found for value in call["arguments"][0]["values"]} == {
        "a string that is not small",
        "passed as a C string",
        "first half, and the second half",
    }


@pytest.mark.parametrize("level", LEVELS)
def test_a_dictionary(tool, level):
    (call,) = [each for each in calls(tool, level, "Shop.store") if each["function"] == "code.dictionary"]
    assert call["arguments"][0]["values"] == [{"accessible": ["always"], "size": [1024], "sync": [0]}]


@pytest.mark.parametrize("level", LEVELS)
def test_verify_blocks_and_stream_settings(tool, level):
    found = [each for each in tool.scan(built(level))["findings"] if each["rule"] == "trust-bypassed"]
    assert {each["subject"]: each["confidence"] for each in found} == {
        "code.acceptAll": "high",
        "code.streamSettings": "high",
        "code.laterEntry": "high",
        "code.copiedFirst": "high",
    }
