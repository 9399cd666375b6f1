name: ATS audit

on:
  pull_request:
  push:
    branches: [main]

permissions:
  # In a private repository, the upload of SARIF reads the workflow run.
  actions: read
  contents: read
  security-events: write

jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      # Here, fetch the app and the dSYMs that your build job made.
      - uses: ./.github/actions/ipa-audit
        with:
          # Set this variable to the owner/name of the repository that has ipa-audit's releases.
          # Without it, put ipa-audit on the PATH in an earlier step.
          repository: ${{ vars.IPA_AUDIT_REPOSITORY }}
          version: v0.3.0
          app: build/Shop.ipa
          dsym: build/Shop.app.dSYM.zip
          baseline: ats-baseline.json
