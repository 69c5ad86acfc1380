# Both hooks read the whole repository: a change to any file can break a link or a claim in another.
- id: declog-check
  name: declog check
  description: Report the faults in every decision log.
  entry: declog check
  language: golang
  pass_filenames: false
  always_run: true
- id: declog-fix
  name: declog fix
  description: Apply the safe fixes to every decision log.
  entry: declog fix --fail-on never
  language: golang
  pass_filenames: false
  always_run: true
