"""Findings in brief: a line for each, and counts by id."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ledger.diagnostics import FAULT_IDS
from ledger.engine.base.findings import Finding, Level
from ledger.engine.base.terminal import paint, printable
from ledger.engine.output.display import render_finding

#: A report of this many findings no longer fits a screen.
LONG = 10
#: How many of a long run of like findings are shown.
_SHOWN = 3
_PARTICULARS = re.compile(r"`[^`]*`|\d[\d,]*| \(and .*")


class Tally:
    """How many findings there are of each id and level."""

    def __init__(self, findings: Iterable[Finding] = ()) -> None:
        self._counts: Counter[tuple[str, Level]] = Counter()
        self.add(findings)

    def add(self, findings: Iterable[Finding]) -> None:
        self._counts.update((finding.id, finding.level) for finding in findings)

    def to_json(self) -> list[dict[str, Any]]:
        ordered = sorted(self._counts.items(), key=lambda item: (-item[1], item[0]))
        return [{"id": id, "level": level, "count": count} for (id, level), count in ordered]

    def render(self) -> str:
        rows = [(row["count"], row["level"], printable(row["id"])) for row in self.to_json()]
        return "".join(f"{count:>7}  {level:<8} {id}\n" for count, level, id in rows)

    def render_ending(self, project_file: str) -> str:
        """For a long report, the counts and how to quiet the most frequent id that can be."""
        if self._counts.total() < LONG:
            return ""
        rows = sorted(self.to_json(), key=lambda row: row["level"] == "error")
        if not (id := next((row["id"] for row in rows if row["id"] not in FAULT_IDS), None)):
            return f"\n{self.render()}"
        table = "tool.ledger.levels" if project_file.endswith("pyproject.toml") else "levels"
        ways = f'pass `--ignore {id}`, or put `{id} = "off"` under [{table}] in {project_file}'
        return f"\n{self.render()}\n{paint('To quiet one', 'cyan')}, {printable(ways)}.\n"


def render_concise(finding: Finding) -> str:
    return printable(f"{finding.span}: {finding.level}[{finding.id}] {finding.message}") + "\n"


def render_folded(findings: Sequence[Finding]) -> Iterator[str]:
    """Each finding in full, except that many which say the same stop after the first few."""
    kinds = [(each.id, each.level, _PARTICULARS.sub("", each.message)) for each in findings]
    totals, seen = Counter(kinds), Counter[object]()
    for finding, kind in zip(findings, kinds, strict=True):
        seen[kind] += 1
        if totals[kind] <= LONG or seen[kind] < _SHOWN:
            yield render_finding(finding)
        elif seen[kind] == _SHOWN:
            more = f"and {totals[kind] - _SHOWN:,} more like it"
            yield f"{render_finding(finding)}  {more}, which `--select {finding.id}` lists\n"
