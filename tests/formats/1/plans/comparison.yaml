format: 1
kind: comparison
arms:
  before: git:HEAD:source/roles/writer
  reviewed: {role: writer, tier: standard}
tiers: writer
unattended: true
repeats: 1
cases:
  - id: late
    prompt: Tidy this reply.
    original: reply.md
    expect:
      - {command: "grep -q refund {file}", nonzero_fails: true}
