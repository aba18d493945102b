- id: ledger-lint
  name: ledger lint
  description: Lint agent skills, or a ledger source.
  entry: judgment-ledger lint
  language: python
  # A copy or a dead reference can come from a change to any file, or from deleting one.
  pass_filenames: false
  always_run: true

- id: ledger-check
  name: ledger check
  description: Run a family's rules on the changed Markdown files.
  entry: judgment-ledger check
  language: python
  files: \.mdx?$
  require_serial: true
