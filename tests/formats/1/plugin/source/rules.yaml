format: 1
rules:
  no-promises:
    kind: regex
    message: "'{match}' is a promise"
    patterns: [guarantee\w*]
    mask: ['@\w+']
    accept: [Guarantees]
    through_markup: false
    examples:
      bad: [We guarantee it.]
      good: [Ask @guarantee., See Guarantees.]
  tests-before-commit:
    kind: action
    message: Commit only after the tests have passed
    when: {run: git commit}
    needs: {run: pytest, result: passed}
    since: {edit: ["src/**"]}
    examples:
      bad:
        - [{edit: src/a.py}, {run: git commit}]
      good:
        - [{edit: src/a.py}, {run: pytest, exit: 0}, {run: git commit}]
