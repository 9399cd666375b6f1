#!/bin/sh
# The last Run Script phase of the app's target.
cd "$SRCROOT" || exit 2
PATH="$PATH:/opt/homebrew/bin:/usr/local/bin"
# A build with dSYMs, such as an archive, gets the audit of its code too.
if [ "${DEBUG_INFORMATION_FORMAT:-}" = dwarf-with-dsym ] && [ -d "$DWARF_DSYM_FOLDER_PATH/$DWARF_DSYM_FILE_NAME" ]; then
    exec ipa-audit --format xcode --dsym "$DWARF_DSYM_FOLDER_PATH/$DWARF_DSYM_FILE_NAME" "$TARGET_BUILD_DIR/$WRAPPER_NAME"
fi
exec ipa-audit --format xcode --config-only "$TARGET_BUILD_DIR/$WRAPPER_NAME"
