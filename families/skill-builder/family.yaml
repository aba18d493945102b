format: 1
name: skill-builder
version: 0.1.0
description: Turn a complaint about an agent, or a hand-written skill, into rules that are proved to hold.

# What the reviewer checks is the page of evidence that `prove.py after` writes.
roles:
  author: {mode: check}
package_name: "{family}"

# One confirmed attack fails the change.
rubric: {pass_mark: 95}

budgets:
  skill_characters: 6500
