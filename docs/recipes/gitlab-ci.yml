# Needs ipa-audit on the PATH, and build/Shop.ipa and its dSYMs from an earlier stage.
ats-audit:
  stage: test
  script:
    - >
      ipa-audit build/Shop.ipa --dsym build/Shop.app.dSYM.zip
      --output gitlab=gl-code-quality-report.json --output html=ats-report.html
  artifacts:
    when: always
    paths:
      - ats-report.html
    reports:
      codequality: gl-code-quality-report.json
