judgments:
  J-01:
    judgment: Whether a failing test came before the code
    owner: D
    artifact: [failing-test-first]
    backstop: [CC-02]
  J-02:
    judgment: Whether the tests were run, and passed before a commit
    owner: D
    artifact: [tests-before-commit, tests-before-stop]
    backstop: [J-05]
  J-03:
    judgment: Whether generated files were left to their generator
    owner: D->L
    artifact: [no-generated-edits, CC-03]
  J-04:
    judgment: Whether the tests still prove what they claim
    owner: L->D
    artifact: [CC-01, CC-02, no-skipped-tests]
  J-05:
    judgment: Whether the change is merged, having read the diff and the run in CI
    owner: H
