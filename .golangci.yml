version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - intrange
    - nolintlint
    - reassign
    - unconvert
    - usestdlibvars
    - wastedassign
  exclusions:
    presets:
      # Printing, closing and removing, where nothing could be done about a failure.
      - std-error-handling

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
