#!/usr/bin/env bash
# usage: build.sh
# Builds .build/release/ipa-audit. It is linked statically where that is possible, so that it needs no file beside it.
set -euo pipefail

# Debian's libpsl.pc does not say that libpsl needs libidn2.
libraries=(libarchive libxml-2.0 libpsl libssl libdeflate libidn2 yaml-0.1)

# One function of each library, so that the trial links their code and shows what that needs in turn.
trial_functions=(archive_read_support_format_zip_streamable xmlParseChunk psl_builtin SSL_new libdeflate_crc32
    yaml_parser_parse)

# For `swiftc` and `swift build` alike. In the second they also reach the rule generator, so they must suit any program.
compiler_flags=(-static-executable -use-ld=lld)
linker_flags=()

build() {
    exec swift build -c release -debug-info-format none --product ipa-audit "$@"
}

build_dynamically() {
    echo "Linking dynamically: $1" >&2
    echo "The executable will need Swift's runtime and the system's libraries wherever it runs." >&2
    build
}

add_linker_flags() {
    for flag; do
        linker_flags+=(-Xlinker "$flag")
    done
}

add_libraries() {
    for flag in $(pkg-config --static --libs-only-L --libs-only-l "${libraries[@]}"); do
        if [ "$flag" = -licudata ]; then
            flag=$(scripts/link/compile.sh no-icu-data)
        fi
        add_linker_flags "$flag"
    done
}

# Links an empty program in the same way, and prints what the linker objects to.
try_static_link() {
    local required=()
    for function in "${trial_functions[@]}"; do
        required+=(-Xlinker "--undefined=$function")
    done
    : >.build/link/trial.swift
    swiftc "${compiler_flags[@]}" "${linker_flags[@]}" "${required[@]}" .build/link/trial.swift -o .build/link/trial 2>&1
}

# Only Linux has a static C library.
if [ "$(uname -s)" != Linux ]; then
    build
fi

if ! complaint=$(pkg-config --static --exists --print-errors --short-errors "${libraries[@]}" 2>&1); then
    build_dynamically "$complaint"
fi

no_proc=$(scripts/link/compile.sh no-proc)
add_linker_flags "$no_proc" --wrap=swift_copyAuxiliaryExecutablePath
add_libraries

if ! complaint=$(try_static_link); then
    build_dynamically "a static link fails here.
$(grep -m 3 -E 'ld\.lld: error|error: .*(linker name|not found)' <<<"$complaint" || echo "$complaint")"
fi

swift_flags=()
for flag in "${compiler_flags[@]}"; do
    swift_flags+=(-Xswiftc "$flag")
done
build "${swift_flags[@]}" "${linker_flags[@]}"
