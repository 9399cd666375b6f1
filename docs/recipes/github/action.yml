name: ipa-audit
description: Audit an iOS app for App Transport Security risks, and upload the findings to code scanning.

inputs:
  app:
    description: The .ipa, .app or .xcarchive to audit.
    required: true
  baseline:
    description: An earlier JSON report or build. Only what is new or wider fails.
    default: ""
  dsym:
    description: A .dSYM, a folder of them or a zip, so that alerts point at source lines. An .xcarchive has its own.
    default: ""
  category:
    description: The code-scanning category. Give each app its own.
    default: ipa-audit
  repository:
    description: The owner/name of a repository with ipa-audit's releases. Without it, ipa-audit must be on the PATH.
    default: ""
  version:
    description: The tag of the release, such as v0.3.0. Without it, the latest release is used.
    default: ""

runs:
  using: composite
  steps:
    - id: install
      if: inputs.repository != ''
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        GH_REPO: ${{ inputs.repository }}
        VERSION: ${{ inputs.version }}
      run: |
        cd "$(mktemp -d "$RUNNER_TEMP/ipa-audit.XXXXXX")"
        system=$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
        gh release download ${VERSION:+"$VERSION"} --pattern "ipa-audit-*-$system.tar.gz*"
        shasum -a 256 --check ./*.tar.gz.sha256
        tar -xzf ./*.tar.gz --strip-components 1
        # Only the Linux executable is static.
        if [ "$RUNNER_OS" = macOS ]; then brew install --quiet libarchive libdeflate libpsl libxml2 libyaml openssl@3; fi
        echo "$PWD/bin" >> "$GITHUB_PATH"

    - id: audit
      shell: bash
      # Inputs pass through the environment, so that none can become part of the script.
      env:
        APP: ${{ inputs.app }}
        BASELINE: ${{ inputs.baseline }}
        DSYM: ${{ inputs.dsym }}
        CATEGORY: ${{ inputs.category }}
      run: |
        status=0
        rm -f "$RUNNER_TEMP/ipa-audit.md"
        ipa-audit --format github --category "$CATEGORY" ${BASELINE:+--baseline "$BASELINE"} ${DSYM:+--dsym "$DSYM"} \
          --output "sarif=$RUNNER_TEMP/ipa-audit.sarif" --output "markdown=$RUNNER_TEMP/ipa-audit.md" \
          -- "$APP" || status=$?
        echo "status=$status" >> "$GITHUB_OUTPUT"
        if [ -f "$RUNNER_TEMP/ipa-audit.md" ]; then cat "$RUNNER_TEMP/ipa-audit.md" >> "$GITHUB_STEP_SUMMARY"; fi

    # An incomplete audit is not uploaded, since it could close alerts that still hold.
    - if: steps.audit.outputs.status == '0' || steps.audit.outputs.status == '1'
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ runner.temp }}/ipa-audit.sarif

    - shell: bash
      env:
        STATUS: ${{ steps.audit.outputs.status }}
      run: exit "$STATUS"
