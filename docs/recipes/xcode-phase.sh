#!/bin/sh
# The last Run Script phase of the app's target.
cd "$SRCROOT" || exit 2
PATH="$PATH:/opt/homebrew/bin:/usr/local/bin"
exec ipa-audit --format xcode --config-only "$TARGET_BUILD_DIR/$WRAPPER_NAME"
