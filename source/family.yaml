format: 1
name: plain-voice
version: 1.0.0
home: writer

roles:
  writer: {mode: write, output: rewritten.md}
  checker: {mode: check}

budgets:
  skill_characters: 6000

# A checker takes each standing finding's weight from 100. A P0 fails whatever the score.
rubric:
  weights: {P0: 40, P1: 10, P2: 3, error: 10, warning: 1}
  pass_mark: 80
