repos:
  - repo: local
    hooks:
      - id: ipa-audit
        name: App Transport Security
        language: system
        entry: ipa-audit scan --
        files: (^|[/-])Info\.plist$
        # GoogleService-Info.plist and the like are no bundle's Info.plist.
        exclude: (^|/)(Pods|Carthage|node_modules)/|GoogleService-Info\.plist$
        require_serial: true
