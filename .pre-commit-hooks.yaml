# Both hooks read the whole repository: a change to any file can break a link or a claim in another.
# Without stages, they would run at every hook that is installed, such as post-checkout.
- id: declog-check
  name: declog check
  description: Report the faults in every decision log.
  entry: declog check
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
- id: declog-fix
  name: declog fix
  description: Apply the safe fixes that change only staged files.
  entry: declog fix --only --fail-on never --
  language: golang
  files: (?i)\.(md|markdown|mdx)$
  require_serial: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
