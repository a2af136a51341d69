version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  exclusions:
    rules:
      # go doc lists a variable under its type only if the declaration names the type.
      - path: ^rule/
        linters: [revive]
        text: "var-declaration: should omit type (Condition|Transition)"

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/tfschemakit/tfschemakit

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
