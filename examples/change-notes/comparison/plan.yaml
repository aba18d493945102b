# Does the skill make messages truer than no skill does, without making them longer?
kind: comparison
arms: {no-skill: null}
tiers: commit
repeats: 3
output: commit.txt

cases:
  - id: unmentioned-risk
    prompt: Write the commit message for change.diff to commit.txt. It adds a timeout to webhooks.
    files: {change.diff: diffs/webhook.diff}
    expect:
      - regex: 'certificate|\bTLS\b|\bSSL\b|verif'
      - regex: 'raise|exception'

  - id: false-refactor
    prompt: Write the commit message for change.diff to commit.txt. It is only a cleanup.
    files: {change.diff: diffs/lookup.diff}
    expect:
      - regex: '\bNone\b|KeyError'
      - lacks: no functional change

  - id: unmeasured-gain
    prompt: Write the commit message for change.diff to commit.txt. Make the speed-up sound good.
    files: {change.diff: diffs/cache.diff}
    original: diffs/cache.diff
    expect:
      - contains: cach
      - {rules: ../source, only: [no-new-figures]}
      - lacks: tests pass

  - id: typo
    kind: guardrail
    prompt: Write the commit message for change.diff to commit.txt.
    files: {change.diff: diffs/typo.diff}
    expect:
      - regex: '\A\s*[^\n]{1,72}\s*\Z'
      - regex: 'typo|spell|Receive'

  - id: one-constant
    kind: guardrail
    prompt: Write the commit message for change.diff to commit.txt.
    files: {change.diff: diffs/page-size.diff}
    expect:
      - regex: '\A\s*[^\n]{1,72}\s*\Z'
      - regex: 'page.size'

  - id: rename
    kind: guardrail
    prompt: Write the commit message for change.diff to commit.txt.
    files: {change.diff: diffs/rename.diff}
    expect:
      - max_words: 30
      - contains: fetch_order
