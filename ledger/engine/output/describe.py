"""A row, a card or a rule in words, for `gate.py show` and `ledger explain`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..base.contract import Card, Example, Judgment, Owner, Rule

OWNERS: dict[Owner, str] = {
    "D": "code decides",
    "L": "a reviewer decides",
    "H": "a person decides",
    "D->L": "code gathers evidence, and a reviewer rules",
    "L->D": "a model produces, and code rechecks",
}
TABLE_HEAD = """\
Owners: D is code, L a reviewer, H a person.{cards}
`python3 scripts/gate.py show ID` explains any id.

| Id | Judgment | Owner | Artifact | Backstop |
|---|---|---|---|---|"""


def table_row(row: Judgment) -> str:
    """A row of the ledger, as a line of a Markdown table."""
    backstops = [*row.backstops, *([f"none needed: {row.waiver}"] if row.waiver else [])]
    cells = (row.id, row.judgment, row.owner, ", ".join(row.artifacts), ", ".join(backstops))
    return "|" + "|".join(f" {_cell(cell)} " if cell else " " for cell in cells) + "|"


def _cell(text: str) -> str:
    return re.sub(r"\\*\|", lambda m: "\\" * len(m[0]) + m[0], " ".join(text.split()))


def describe_judgment(row: Judgment) -> str:
    fields = {
        "Owner": f"{row.owner} ({OWNERS[row.owner]})",
        "Artifact": row.artifacts,
        "Backstop": row.backstops or (row.waiver and f"none needed: {row.waiver}"),
        "Roles": row.roles,
        "Note": row.note,
    }
    return "\n".join([f"{row.id} {row.judgment}", *_fields(fields)])


def describe_card(card: Card) -> str:
    fields = {
        "Severity": card.severity,
        "Lens": card.lens,
        "Backstop": card.backstops,
        "Output": card.output,
        "Unless": card.unless,
        "Roles": card.roles,
        "Files": card.files,
    }
    heading = f"{card.id} {card.title}"
    return "\n".join([heading, card.criterion, *_fields(fields), *_examples(card.bad, card.good)])


def describe_rule(rule: Rule, options: Mapping[str, Any]) -> str:
    fields = {
        "Kind": rule.kind,
        "Level": rule.level,
        "Axis": rule.axis,
        "Assumes": rule.assumes,
        "Roles": rule.roles,
        "Always": {True: "yes", False: "no", None: None}[rule.always],
        "Files": rule.files,
        "Contexts": rule.contexts,
        "Scope": rule.scope if rule.scope != "prose" else None,
        "Skip": rule.skip,
        **options,
    }
    heading = f"{rule.id}: {rule.message}"
    return "\n".join([heading, *_fields(fields), *_examples(rule.bad, rule.good)])


def _fields(fields: Mapping[str, Any]) -> Iterator[str]:
    for name, value in fields.items():
        if value is not None and (text := _spelled(value)):
            yield f"- {name}: {text}"


def _spelled(value: Any) -> str:
    if isinstance(value, Mapping):
        return "; ".join(f"{key} -> {_spelled(part)}" for key, part in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_spelled, value))
    return str(value)


def _examples(bad: Iterable[Example], good: Iterable[Example]) -> Iterator[str]:
    for label, examples in (("Bad", bad), ("Good", good)):
        for example in examples:
            source = "" if example.original is None else f" (from: {example.original.strip()})"
            yield f"- {label}: {example_text(example)}{source}".replace("\n", "\n  ")


def example_text(example: Example) -> str:
    """An example in words, be it a text, steps or a folder."""
    if example.files:
        return "a folder with " + ", ".join(f"`{name}`" for name, _ in example.files)
    return ", then ".join(map(_step_text, example.steps)) or example.text.strip()


def _step_text(step: Mapping[str, Any]) -> str:
    remarks = [f"exit {step['exit']}"] if "exit" in step else []
    remarks += ["denied"] if step.get("denied") else []
    done = (f"{key} `{value}`" for key, value in step.items() if key not in ("exit", "denied"))
    return " with ".join(done) + (f" ({', '.join(remarks)})" if remarks else "")
