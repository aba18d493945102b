rules:
  no-gush: {kind: wordlist, message: It gushes, terms: [heavenly]}
