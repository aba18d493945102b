rules:
  sections:
    kind: require
    message: It lacks {match}
    patterns: [Usage, Limits]
