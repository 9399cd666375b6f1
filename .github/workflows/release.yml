name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - runner: ubuntu-latest
            container: swift:6.3-bookworm
          - runner: ubuntu-24.04-arm
            container: swift:6.3-bookworm
          - runner: macos-26
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install make
        if: runner.os == 'Linux'
        run: apt-get update -qq && apt-get install -y -qq make
      - name: Build, pack and try the tarball and the wheel
        run: make check-dist
      - name: Check that the tag names this version
        run: test "$(.build/release/ipa-audit --version)" = "ipa-audit ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Verify the checksums, and create the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum --check ./*.sha256
          gh release create "$GITHUB_REF_NAME" --verify-tag --title "ipa-audit ${GITHUB_REF_NAME#v}" \
            --notes "CHANGELOG.md lists what is new, and the upgrade steps." ./*
