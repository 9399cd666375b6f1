# What the routines of C, Objective-C, Swift and Foundation do to the values that pass through them.
#
# functions:       imported symbols, without their first underscore. A name that ends in * is a prefix.
# selectors:       the same for messages. A whole name wins over a prefix.
# specializations: a generic function that Swift compiled into the app has no name once it is stripped. It is recognised
#                  by the imports that it refers to: all those of one list.
# registers:       where the operands are. The default is x0, x1 and so on.
# input, output:   how a string or some bytes are passed. The default is `object`.
#   object          an NSString, an NSData or a C string
#   pointer         a pointer to the bytes. The next operand, if there is one, is their count.
#   string, data    Swift's String and Data, in two registers
#   dataStorage     the object that holds the bytes of a Data, as an output
#   indirectString  a pointer to a String
#   array, cArray   Swift's [UInt8]. A cArray ends with a NUL.

# Control

- {effect: sendsMessage, functions: [objc_msgSend]}
- {effect: sendsMessageToSuper, functions: [objc_msgSendSuper2]}
- {effect: keepsRegisters, functions: [__chkstk_darwin]}
- effect: harmless
  functions: [
    objc_release*, objc_destroyWeak, objc_autoreleasePoolPush, objc_autoreleasePoolPop, _Block_release,
    _Block_object_dispose, swift_release*, swift_bridgeObjectRelease*, swift_unknownObjectRelease*,
    swift_unknownRelease, swift_rt_swift_release, swift_beginAccess, swift_endAccess, swift_task_dealloc,
    swift_isUniquelyReferenced*, swift_isEscapingClosureAtFileLocation, swift_setDeallocating, swift_arrayDestroy,
    CFRelease, NSLog, $ss11_StringGutsV4growyySiF]
  selectors: [release]
- effect: checksSystemVersion
  functions: [$ss26_stdlib_isOSVersionAtLeast*]
  # The compiler links its own __isPlatformVersionAtLeast into each image.
  specializations: [[_availability_version_check]]
- effect: neverReturns
  functions: [
    abort, exit, _exit, __assert_rtn, __stack_chk_fail, objc_exception_throw, __cxa_throw, _Unwind_Resume,
    $ss17_assertionFailure*, $ss18_fatalErrorMessage*]
  selectors: [raise, "raise:format:", handleFailureIn*]

# Identity

- effect: returns
  functions: [
    objc_retain, objc_retainA*, objc_retainBlock, objc_autorelease, objc_autoreleaseReturnValue,
    objc_claimAutoreleasedReturnValue, objc_unsafeClaimAutoreleasedReturnValue, objc_opt_self, _Block_copy, CFRetain,
    swift_retain*, swift_bridgeObjectRetain*, swift_unknownObjectRetain*, swift_unknownRetain,
    swift_getInitializedObjCClass, swift_getObjCClassMetadata, swift_getObjCClassFromMetadata,
    swift_dynamicCastObjCClassUnconditional, $sSD10FoundationE19_bridgeToObjectiveC*, $ss17_dictionaryUpCast*,
    $ss27_finalizeUninitializedArray*, $sSW11baseAddressSVSgvg, $sSR11baseAddress*,
    $sSa10FoundationE19_bridgeToObjectiveC*, $sSa10FoundationE36_unconditionallyBridgeFromObjectiveC*]
  selectors: [retain, autorelease, self]
- {effect: returns, registers: [1], functions: [swift_initStackObject]}
- {effect: returnsRegisterInName, functions: [objc_retain_x*]}
- {effect: returnsClass, functions: [objc_opt_class], selectors: [class]}
- {effect: returnsNull, selectors: ["null"]}
- {effect: copies, selectors: [copy, mutableCopy]}
- {effect: copies, registers: [2], selectors: ["dictionaryWithDictionary:", "initWithDictionary:"]}
- {effect: copies, registers: [2], functions: [CFDictionaryCreateMutableCopy]}

# SocketRocket, and its copies in Firebase and React Native, turn the system's validation off when they are given pins
# to check instead. Only what they do without pins is traced.
- effect: returnsNil
  selectors: [SR_SSLPinnedCertificates, FSR_SSLPinnedCertificates, RCTSR_SSLPinnedCertificates]

# Memory

- {effect: stores, functions: [objc_storeStrong, objc_initWeak, objc_storeWeak]}
- {effect: loads, functions: [objc_loadWeakRetained, objc_loadWeak]}
- {effect: loads, registers: [20], offset: 16, functions: [$s10Foundation13__DataStorageC6_bytesSvSgvg]}
- {effect: loads, registers: [20], offset: 24, functions: [$s10Foundation13__DataStorageC7_lengthSivg]}
- {effect: loads, registers: [20], offset: 40, functions: [$s10Foundation13__DataStorageC7_offsetSivg]}
- {effect: loads, offset: 16, functions: [$sSa5countSivg*, $ss15ContiguousArrayV5countSivg*]}
- {effect: loads, registers: [20], functions: [$s10Foundation3URLV19_bridgeToObjectiveC*]}
# The start and the end of a buffer.
- {effect: subtracts, functions: [$sSW5countSivg]}
# The object, the offset and the value.
- {effect: storesProperty, registers: [0, 3, 2], functions: [objc_setProperty_*]}
- {effect: storesProperty, registers: [0, 2, 3], functions: [objc_setProperty]}
- {effect: loadsProperty, registers: [0, 2], functions: [objc_getProperty]}
# The destination and the source.
- {effect: copiesIndirectly, registers: [8, 0], functions: [$ss21_convertToAnyHashable*, $ss11AnyHashableVyABxcSHRzlufC]}
- effect: makesInstance
  functions: [objc_alloc, objc_allocWithZone, objc_alloc_init, objc_opt_new]
  selectors: [alloc, "allocWithZone:", new]
- {effect: initializes, selectors: [init*]}
- {effect: allocates, functions: [swift_allocObject, swift_slowAlloc, malloc, malloc_type_malloc]}
- {effect: allocatesArray, functions: [$ss27_allocateUninitializedArray*]}
- {effect: initializesStaticObject, registers: [1], functions: [swift_initStaticObject]}

# Numbers

- effect: boxes
  functions: [
    $sSb10FoundationE19_bridgeToObjectiveC*, $sSi10FoundationE19_bridgeToObjectiveC*,
    $sSu10FoundationE19_bridgeToObjectiveC*, $ss5Int32V10FoundationE19_bridgeToObjectiveC*,
    $ss6UInt32V10FoundationE19_bridgeToObjectiveC*, $sSo8NSNumberC10FoundationE14booleanLiteral*,
    $sSo8NSNumberC10FoundationE14integerLiteral*]
- effect: boxes
  registers: [2]
  selectors: [
    "numberWithBool:", "numberWithChar:", "numberWithShort:", numberWithInt*, numberWithLong*, numberWithUnsigned*,
    "initWithBool:", "initWithInt:", "initWithInteger:", "initWithUnsignedInt:", "initWithUnsignedInteger:"]
- effect: unboxes
  selectors: [
    boolValue, charValue, shortValue, intValue, integerValue, longValue, longLongValue, unsignedShortValue,
    unsignedIntValue, unsignedIntegerValue, unsignedLongValue]
- effect: returns
  functions: [
    $s10ObjectiveC22_convertBoolToObjCBool*, $s10ObjectiveC22_convertObjCBoolToBool*,
    _T010ObjectiveC22_convertBoolToObjCBool*, _T010ObjectiveC22_convertObjCBoolToBool*,
    _TF10ObjectiveC22_convertBoolToObjCBool*, _TF10ObjectiveC22_convertObjCBoolToBool*]

# Strings and bytes

- effect: comparesStrings
  functions: [$sSS2eeoiySbSS_SStFZ, $ss27_stringCompareWithSmolCheck*]
  selectors: ["isEqualToString:", "isEqual:"]
- {effect: comparesIndirectly, functions: [$ss2teoiySbx_xtSQRzlF]}

- {effect: converts, selectors: [dataUsingEncoding*]}
- {effect: converts, output: pointer, selectors: [UTF8String, "cStringUsingEncoding:", bytes], functions: [CFDataGetBytePtr]}
- {effect: converts, registers: [1], functions: [CFStringCreateWithCString]}
- effect: converts
  registers: [2]
  selectors: [
    "stringWithString:", "stringWithUTF8String:", "stringWithCString:encoding:", "initWithUTF8String:",
    "dataWithData:", "initWithData:encoding:"]
- effect: converts
  input: pointer
  registers: [2, 3]
  selectors: [
    "dataWithBytes:length:", "initWithBytes:length:", "initWithBytes:length:encoding:", dataWithBytesNoCopy*,
    initWithBytesNoCopy*]
- {effect: converts, input: pointer, registers: [1, 2], functions: [CFDataCreate]}
- {effect: converts, output: string, functions: [$sSS10FoundationE36_unconditionallyBridgeFromObjectiveC*]}
- {effect: converts, input: pointer, registers: [0, 1], output: string, functions: [$sSS21_builtinStringLiteral*]}
- {effect: converts, input: string, functions: [$sSS10FoundationE19_bridgeToObjectiveC*]}
# Before Swift 4.2, a string's first word points to its characters.
- effect: converts
  input: pointer
  output: pointer
  functions: [_T0S2SBp21_builtinStringLiteral*, _TFSSCfT21_builtinStringLiteral*, _TFSSCfMSSFT21_builtinStringLiteral*]
- effect: converts
  functions: [_T0SS10FoundationE19_bridgeToObjectiveC*, _TFE10FoundationSS19_bridgeToObjectiveC*, swift_convertStringToNSString]
- {effect: converts, input: string, output: cArray, functions: [$sSS11utf8CString*]}
- effect: converts
  input: string
  output: string
  functions: [$sSS19stringInterpolationSSs013DefaultStringB0V_tcfC, $sSS4utf8SS8UTF8ViewVvg]
- effect: converts
  input: indirectString
  registers: [20]
  output: data
  functions: [$sSy10FoundationE4data5using20allowLossyConversion*]
- {effect: converts, input: string, registers: [2], output: data, functions: [$sSS10FoundationE4data5using*]}
- {effect: converts, input: data, functions: [$s10Foundation4DataV19_bridgeToObjectiveC*]}
- {effect: converts, output: data, functions: [$s10Foundation4DataV36_unconditionallyBridgeFromObjectiveC*]}
- {effect: converts, input: pointer, registers: [0, 1], output: data, functions: [$s10Foundation4DataV5bytes5count*]}
- {effect: converts, input: indirectString, output: data, functions: [$s10Foundation4DataVyACxcSTRzs5UInt8V7ElementRtzlufC]}
- {effect: converts, input: pointer, output: dataStorage, functions: [$s10Foundation13__DataStorageC5bytes6lengthACSVSg_Sitcfc]}
# Data(string.utf8), Data(array) and Array(string.utf8).
- effect: converts
  input: string
  output: data
  specializations: [[$sSS8UTF8ViewVN, swift_dynamicCast]]
- effect: converts
  input: array
  output: data
  specializations: [[$s10Foundation4DataV15_RepresentationON, swift_dynamicCast]]
- effect: converts
  input: string
  output: array
  specializations: [[$ss11_StringGutsV8copyUTF84into*], [$sSS8UTF8ViewV13_copyContents*]]

- {effect: decodesBase64, registers: [2], selectors: ["initWithBase64EncodedString:options:", "initWithBase64Encoding:"]}
- {effect: decodesBase64, input: string, output: data, functions: [$s10Foundation4DataV13base64Encoded7optionsACSgSS*]}
# Foundation has no such method, but apps give theirs these names.
- effect: decodesHex
  registers: [2]
  selectors: [
    "dataFromHexString:", "dataWithHexString:", "dataForHexString:", "dataFromHex:", "convertHexStrToData:",
    "hexStringToData:", "hexToBytes:", "hexToData:"]
- {effect: decodesHex, selectors: [dataFromHexString, hexStringToData, hexToBytes, hexToData]}

# The result starts with the input, and its end is not known.
- {effect: extends, selectors: [stringByAppending*, stringByAddingPercent*]}
- {effect: extends, input: string, output: string, functions: [$sSS1poiyS2S_SStFZ]}
- effect: appends
  functions: [
    $sSS6appendyySSF, $ss26DefaultStringInterpolationV13appendLiteralyySSF, $ss26DefaultStringInterpolationV06appendC0*]
- {effect: makesEmptyString, functions: [$ss26DefaultStringInterpolationV15literalCapacity*]}
- {effect: formats, selectors: ["stringWithFormat:", "initWithFormat:"]}
- {effect: describesInteger, functions: [$ss23CustomStringConvertibleP11descriptionSSvgTj]}
- {effect: measures, functions: [strlen, CFDataGetLength], selectors: [length, "lengthOfBytesUsingEncoding:"]}

# The source, the count and the destination.
- effect: copiesBytes
  input: pointer
  registers: [1, 2, 0]
  functions: [memcpy, memmove, __memcpy_chk, __memmove_chk]
- {effect: copiesBytes, registers: [1, 2, 0], functions: [strncpy, strlcpy, __strncpy_chk, __strlcpy_chk]}
- {effect: copiesBytes, registers: [0, 3, 2], selectors: ["getCString:maxLength:encoding:", "getBytes:length:"]}
- {effect: hashes, digest: md5, input: pointer, functions: [CC_MD5]}
- {effect: hashes, digest: sha1, input: pointer, functions: [CC_SHA1]}
- {effect: hashes, digest: sha256, input: pointer, functions: [CC_SHA256]}
- {effect: hashes, digest: sha384, input: pointer, functions: [CC_SHA384]}
- {effect: hashes, digest: sha512, input: pointer, functions: [CC_SHA512]}
# The destination, the count, and the byte if it is not zero.
- {effect: fillsBytes, registers: [0, 2, 1], functions: [memset, __memset_chk]}
- {effect: fillsBytes, registers: [0, 1], functions: [bzero]}

# Dictionaries

- effect: makesDictionary
  functions: [CFDictionaryCreateMutable]
  selectors: [dictionary, "dictionaryWithCapacity:"]
# The key and the value.
- {effect: makesDictionary, registers: [3, 2], selectors: ["dictionaryWithObject:forKey:"]}
# The keys, the values and the count.
- effect: makesDictionaryOfArrays
  registers: [3, 2, 4]
  selectors: ["dictionaryWithObjects:forKeys:count:", "initWithObjects:forKeys:count:"]
- {effect: makesDictionaryOfArrays, registers: [1, 2, 3], functions: [CFDictionaryCreate]}
- {effect: makesDictionaryOfVarargs, selectors: ["dictionaryWithObjectsAndKeys:", "initWithObjectsAndKeys:"]}
- effect: makesSwiftDictionary
  functions: [$sSD17dictionaryLiteral*]
  specializations: [[$ss18_DictionaryStorageC8allocate8capacity*]]
# The dictionary, the key and the value.
- effect: setsEntry
  registers: [0, 3, 2]
  selectors: ["setObject:forKey:", "setObject:forKeyedSubscript:", "setValue:forKey:", "setValue:forKeyPath:"]
- {effect: setsEntry, functions: [CFDictionarySetValue]}
- {effect: setsEntryIfAbsent, functions: [CFDictionaryAddValue]}
- effect: setsSwiftEntry
  functions: [$sSDyq_Sgxcis]
  specializations: [[$ss53KEY_TYPE_OF_DICTIONARY_VIOLATES_HASHABLE_REQUIREMENTS*]]
# The key.
- {effect: readsEntry, registers: [2], selectors: ["objectForKey:", "objectForKeyedSubscript:"]}
- {effect: readsEntry, registers: [1], functions: [CFDictionaryGetValue]}
- {effect: removesEntry, registers: [0, 2], selectors: ["removeObjectForKey:"]}
- {effect: removesEntry, functions: [CFDictionaryRemoveValue]}
- {effect: addsEntries, registers: [0, 2], selectors: ["addEntriesFromDictionary:"]}

# Closures and tasks

- {effect: runsOnce, registers: [1], functions: [swift_once, dispatch_once]}
- {effect: runsBlock, registers: [1], functions: [dispatch_async, dispatch_sync, dispatch_barrier_async]}
- {effect: runsBlock, registers: [2], functions: [dispatch_after], selectors: ["addOperationWithBlock:"]}
- {effect: runsBlock, registers: [3], functions: [$sSo17OS_dispatch_queueC8DispatchE5async5group3qos5flags7execute*]}
# The closure and its context are in x0 and x1. It receives the start and the end of the bytes.
- {effect: lendsBytes, input: string, registers: [2], functions: [$sSS11withCString*]}
- {effect: lendsBytes, input: data, registers: [2], functions: [$s10Foundation4DataV15withUnsafeBytes*]}
- {effect: allocatesTaskFrame, functions: [swift_task_alloc]}
- {effect: switchesTask, functions: [swift_task_switch]}
- {effect: createsTask, registers: [3, 4], functions: [swift_task_create]}
