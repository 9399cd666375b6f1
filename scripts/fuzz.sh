#!/bin/sh
# usage: fuzz.sh [HARNESS...]
# Runs each libFuzzer harness for FUZZ_SECONDS (default 300), and prints its runs and the edges that it covered.
set -eu

work=.build/fuzz
[ $# -gt 0 ] || set -- zip xml binary openstep macho calls signing urls lzfse config secrets symbols cordova dwarf

# There is no AddressSanitizer, since Swift's own checks catch bad indexes. link/fuzzer-main.c explains the flags.
main=$(scripts/link/compile.sh fuzzer-main)
IPA_AUDIT_FUZZ=1 swift build -c release --scratch-path "$work" --product fuzzer \
    -Xswiftc -sanitize=fuzzer -Xswiftc -parse-as-library -Xswiftc -use-ld=lld -Xlinker "$main"
"${PYTHON:-python3}" Fuzz/seed.py "$work/corpus"

status=0
for harness; do
    log=$work/$harness.log
    if FUZZ_HARNESS=$harness "$work/release/fuzzer" "$work/corpus/$harness" -max_total_time="${FUZZ_SECONDS:-300}" \
        -timeout=10 -rss_limit_mb=1024 -artifact_prefix="$work/$harness-" >"$log" 2>&1; then
        awk -v name="$harness" '
            $2 == "INITED" { first = $4 }
            $2 == "DONE" { print name ": " substr($1, 2) " runs, " first " edges from the seeds, " $4 " at the end"; covered = $4 }
            END { exit covered < 100 }
        ' "$log" || { echo "$harness: no coverage" && status=1; }
    else
        tail -n 25 "$log"
        status=1
    fi
done
exit $status
