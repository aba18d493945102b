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

- id: ledger-review
  name: ledger review
  description: Have a model review the changed Markdown files by a family's cards.
  entry: judgment-ledger review
  language: python
  files: \.mdx?$
  require_serial: true

- id: ledger-build-check
  name: ledger build --check
  description: Fail unless the built skills are those that the source gives.
  entry: judgment-ledger build --check
  language: python
  pass_filenames: false
  always_run: true

- id: ledger-verify
  name: ledger verify
  description: Test that each built skill is unchanged, and that its checks work.
  entry: judgment-ledger verify
  language: python
  pass_filenames: false
  always_run: true
