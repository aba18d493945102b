format: 1
name: change-notes
version: 0.1.0
description: Commit messages and pull-request descriptions that are true to the diff.

roles:
  commit: {mode: compose, output: commit.txt}
  pr: {mode: compose, output: pull-request.md}
  audit: {mode: check}
home: audit

# Beside a pull request, an agent reads "review" as code review and "repair" as fixing the code.
contract_words: [review, repair]

budgets:
  skill_characters: 5000
