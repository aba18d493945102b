# yaml-language-server: $schema=.schemas/family.schema.json
format: 1
name: replies # Packages are called FAMILY-ROLE, plus the tier's suffix.
version: 0.1.0

# Each role is a folder under roles/. `write` rewrites an original, `compose` writes from
# context alone, and `check` reports on a text. A role without a mode is a plain skill.
roles:
  writer: {mode: write}

# Data for the templates: {{ values.reader }}.
values:
  reader: customers who wrote to support

# A SKILL.md is paid for in context on every use. Lint fails above this size.
budgets:
  skill_characters: 4000
