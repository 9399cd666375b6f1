#!/bin/sh
# usage: embed-rules.sh RULES OUTPUT
# Writes each folder of RULES as a Swift `Rule`. The check of `tls-lowered` is the function `checkTlsLowered`,
# so a missing check or a mistake in the front matter is a compile error.
set -eu
export LC_ALL=C

rule() {
    awk -v id="$1" '
        function flush() { if (field != "") print field ": #\"\"\"\n" body "\n\"\"\"#,"; body = ""; gap = "" }
        FNR == 1 && NR == 1 {
            count = split(id, words, "-")
            for (i = 1; i <= count; i++) name = name toupper(substr(words[i], 1, 1)) substr(words[i], 2)
            print "Rule(id: \"" id "\", check: check" name ","
            next
        }
        FNR == 1 { flush(); field = FILENAME; sub(/.*\//, "", field); sub(/\.plist$/, "", field); verbatim = 1 }
        verbatim { body = body gap $0; gap = "\n"; next }
        field == "" && $0 == "---" { field = "summary"; next }
        field == "" && $1 == "title:" { print "title: #\"" substr($0, 8) "\"#,"; next }
        field == "" { print $1 " ." $2 ","; next }
        /^## / { flush(); field = tolower($2); next }
        NF { body = body gap $0; gap = " " }
        END { flush(); print ")," }
    ' "$1/rule.md" "$1/before.plist" "$1/after.plist"
}

cd "$1"
{
    echo "let embeddedRules: [Rule] = ["
    for folder in */; do rule "${folder%/}"; done
    echo "]"
} >"$2"
