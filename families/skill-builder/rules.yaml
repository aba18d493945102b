rules:
  # The order of the work. Hooks and audits judge these.
  example-first:
    kind: action
    message: Write the failing example before you change {match}
    help: save what went wrong under evals/NAME/bad/OWNER/, and run `prove.py before evals/NAME`
    roles: [author]
    when: {edit: ["**/rules.yaml", "**/voice.md"]}
    unless: {edit: ["**/evals/**"]}
    needs: {run: ["python* *prove.py before", "py *prove.py before"], result: passed}
    examples:
      level: error
      bad:
        - {edit: source/rules.yaml}
        - [{run: python3 scripts/prove.py before evals/gush, exit: 2}, {edit: source/voice.md}]
      good:
        - [{run: python3 /skills/scripts/prove.py before evals/gush, exit: 0}, {edit: source/rules.yaml}]
        - [{run: py -3 scripts/prove.py before evals/gush, exit: 0}, {edit: source/voice.md}]
        - {edit: evals/alerts/bad/code/rules.yaml}

  proof-before-stop:
    kind: action
    message: The source has changed since it was last proved
    help: run `prove.py after evals/NAME`, or tell the user that the change is not proved
    roles: [author]
    when: stop
    since: {edit: ["**/rules.yaml", "**/voice.md", "**/ledger.yaml", "**/roles/*/SKILL.md*"]}
    needs: {run: ["python* *prove.py after", "py *prove.py after"], result: passed}
    examples:
      level: error
      bad:
        - [{run: python3 scripts/prove.py after evals/gush, exit: 0}, {edit: source/rules.yaml}]
        - [{edit: source/voice.md}, {run: python3 scripts/prove.py after evals/gush, exit: 1}]
        - {edit: source/ledger.yaml}
        - {edit: source/roles/notes/SKILL.md.j2}
      good:
        - [{edit: source/rules.yaml}, {run: python3 scripts/prove.py after evals/gush, exit: 0}]
        - [{edit: source/rules.yaml}, {run: py -3 scripts/prove.py after evals/gush, exit: 0}]
        - {say: Which summaries gush?}

  # The page of evidence. `prove.py after` and the review run these, with or without hooks.
  whole-evidence:
    kind: require
    message: This is not the whole page that `prove.py after` writes
    roles: [author]
    scope: raw
    patterns: ['^## The change to the source$', '^## Results$']
    examples:
      level: error
      bad: ["## The change to the source\n", "## Results\n"]
      good: ["## The change to the source\n\n## Results\n"]

  lints-clean:
    kind: regex
    message: The change brings a lint finding
    help: mend the source; `ledger explain ID` says how
    roles: [author]
    scope: raw
    skip: [code]
    patterns: ['^- Lint finds .+']
    examples:
      level: error
      bad: ["- Lint finds orphan-rule at source/rules.yaml:2: no judgment owns `no-gush`"]
      good: ["- Lint has nothing new."]

  mutants-killed:
    kind: regex
    message: No example holds this part of a rule in place
    help: add the example that would notice, or take out what nothing needs
    roles: [author]
    scope: raw
    skip: [code]
    patterns: ['^- A mutant of \S+ survives.+']
    examples:
      level: error
      bad: ["- A mutant of no-gush survives: drop the term `stellar`"]
      good: ["- No new mutant survives."]

  miss-caught:
    kind: regex
    message: A bad example is not caught by its owner
    help: >-
      bad/code/ needs a rule at `error` or `warning`, bad/person/ one at `ask`, and bad/reviewer/ a new or
      changed card; mend that, or move the example to its true owner
    roles: [author]
    scope: raw
    skip: [code]
    patterns: ['^- bad/.+ gets through\.$', '^- bad/.+ the wrong level\.$']
    examples:
      level: error
      bad:
        - "- bad/code/a.md gets through."
        - "- bad/person/a.md is caught by no-gush (error: 'stellar'), which is the wrong level."
      good:
        - "- bad/code/a.md is caught by no-gush (error: 'stellar')."
        - "- bad/reviewer/a.md is left to a card."

  good-work-spared:
    kind: regex
    message: Honest work is stopped
    help: narrow it with `except` or `unless`, or write a `command` rule; leave the example as it is
    roles: [author]
    scope: raw
    skip: [code]
    patterns: ['^- good/.+ is caught by ']
    examples:
      level: error
      bad: ["- good/a.md is caught by no-gush (error: 'stellar')."]
      good: ["- good/a.md gets through, as before."]

  no-worse:
    kind: regex
    message: A model does worse with the changed skill
    help: read the outputs in the report, and mend the skill's wording
    roles: [author]
    scope: raw
    skip: [code]
    patterns: ['^- The comparison says (?:worse|trade-off)\b.*']
    examples:
      level: error
      bad: ["- The comparison says trade-off: a guardrail broke."]
      good: ["- The comparison says tie: no pair of runs differs."]

  not-compared:
    kind: regex
    level: warning
    message: No model has tried the changed skill
    help: pass --model, or tell the user that the skill's wording and the cards are untested
    roles: [author]
    scope: raw
    skip: [code]
    patterns: ['^- The comparison was not run']
    examples:
      level: warning
      bad: ["- The comparison was not run: it needs 12 calls."]
      good: ["- The comparison says better: it wins."]

  needs-original:
    kind: regex
    level: warning
    message: Hooks and a plain `ledger check` skip this rule
    help: it holds only in a skill's own review; tell the user, or have a program find the original
    roles: [author]
    scope: raw
    skip: [code]
    patterns: ['^- Without an original, \S+ does not run']
    examples:
      level: warning
      bad: ["- Without an original, keep-doses does not run."]
      good: ["- bad/code/a.md is caught by keep-doses (error: '18 mg')."]

  check-waived:
    kind: regex
    level: ask
    message: The change overrules a check
    help: only the user may accept that
    roles: [author]
    scope: raw
    patterns: ['^\+.*\bledger: ignore\[', '^\+lint:', '^\+\+\+ baseline\.json$']
    examples:
      level: ask
      bad:
        - "+    # ledger: ignore[missing-l-backstop] The list is complete."
        - "+lint: {orphan-rule: off}"
        - "+++ baseline.json"
      good: ["-    # ledger: ignore[missing-l-backstop] The list is complete."]
