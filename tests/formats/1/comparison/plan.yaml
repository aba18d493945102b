kind: comparison
arms: {none: null, brief: s}
repeats: 1
cases:
  - id: late
    prompt: Say that the refund is late.
    expect: [{contains: passed}, {judge: It is polite.}]
panel:
  seats: {customer: A customer who waits for a refund.}
