# Languages whose code a runtime inside the app executes. Their URLs and secrets are found, but no rule reads what the
# code does, so the verdict names them.
#
# files:      endings of a path, in any case. One such file shows the language.
# needs:      endings of which the bundle must also have one, where a name alone could be anything else's.
# uses:       indicators of indicators.yaml that show the language too.
# covered-in: the families whose APIs the language reaches only through native code, which is read.
Dart:
  files: [/app.framework/app, /flutter_assets/kernel_blob.bin, /flutter_assets/isolate_snapshot_data]
  needs: [/flutter.framework/flutter, /fluttermacos, /app.framework/flutter_assets/fontmanifest.json]
  uses: [Dart code, Flutter]
  covered-in: [auth]
JavaScript:
  files: [
    .jsbundle, .hbc, .ios.bundle, /hermes.framework/hermes, /cordova.js, /capacitor.config.json,
    /nativescript.framework/nativescript, /titaniumkit.framework/titaniumkit]
  uses: [React Native]
  covered-in: [network, auth]
.NET:
  files: [/mscorlib.dll, /system.private.corelib.dll, .aotdata.arm64]
  uses: [Xamarin]
C#:
  files: [/global-metadata.dat]
Python:
  files: [/python.framework/python, .pyc]
Lua:
  files: [.luac, /resource.car]
ActionScript:
  files: [/meta-inf/air/application.xml]
