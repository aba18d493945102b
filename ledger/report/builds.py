"""What `build` and `install` made."""

import shlex
from collections.abc import Iterator, Sequence

from ledger.diffs import shared_ends
from ledger.engine.base.terminal import clipped, counted, printable
from ledger.report.tables import render_table
from ledger.workspace.build import Build, PackageSummary
from ledger.workspace.output.differences import Difference, StaleLines
from ledger.workspace.output.update import ChangeKind

_MOST_CHANGES = 20
_MOST_HUNKS = 5
_MOST_LINES = 6
_WIDEST = 160
_STALE: dict[ChangeKind, str] = {"added": "missing", "changed": "differs", "removed": "left over"}


def render_packages(packages: Sequence[PackageSummary]) -> str:
    rows = [
        (p.name, p.tier or "", _review(p.passes), f"{p.characters:,}", "home" if p.home else "")
        for p in packages
    ]
    return render_table(
        ("Package", "Tier", "Review", "SKILL.md characters", ""), rows, align="<<<>"
    )


def render_stale(result: Build, out: str) -> str:
    """Each file that is not current, how it differs, and what to do."""
    lines: list[str] = []
    shown: dict[tuple[object, ...], str] = {}
    # Files with something to show come first, so that none is lost among those that follow them.
    telling = {name for name, each in result.differences.items() if each.hunks or each.edited}
    names = sorted(result.changes, key=lambda name: name not in telling)
    for name in names[:_MOST_CHANGES]:
        difference = result.differences.get(name, Difference(False, None, ()))
        note = ", edited by hand" if difference.edited else ""
        change = tuple((hunk.found, hunk.built, hunk.source) for hunk in difference.hunks)
        if change and shown.setdefault(change, name) != name:
            lines.append(f"  differs  {name}{note}, as {shown[change]} does")
            continue
        note += f"; its source is {difference.source}" if difference.source and not change else ""
        lines.append(f"{_STALE[result.changes[name]]:>9}  {name}{note}")
        details = [line for hunk in difference.hunks[:_MOST_HUNKS] for line in _hunk_lines(hunk)]
        details += _more(len(difference.hunks) - _MOST_HUNKS, "more change")
        lines += [f"{'':11}{line}" for line in details]
    lines += _more(len(names) - _MOST_CHANGES, "more file")
    if any(difference.edited for difference in result.differences.values()):
        lines.append(f"{out} is not current, and has hand edits.")
        update = f"ledger adopt {shlex.quote(out)} --update"
        lines.append(f"`{update}` carries them into the source; `ledger build --force` drops them.")
    else:
        lines.append(f"{out} is not current: run `ledger build`.")
    return "\n".join(map(printable, lines))


def _hunk_lines(hunk: StaleLines) -> Iterator[str]:
    yield f"line {hunk.line}" + (f", from {hunk.source}" if hunk.source else "")
    # Of two long lines, show the part in which they differ.
    same = shared_ends(hunk.found[0], hunk.built[0])[0] if hunk.found and hunk.built else 0
    skip = same - _WIDEST // 4 if same > _WIDEST // 2 else 0
    for sign, lines in (("-", hunk.found), ("+", hunk.built)):
        for number, line in enumerate(lines[:_MOST_LINES]):
            text = f"…{line[skip:]}" if skip and not number else line
            yield f"{sign} {clipped(text, _WIDEST)}".rstrip()
        yield from (f"{sign} {more}" for more in _more(len(lines) - _MOST_LINES, "more line"))


def _more(number: int, noun: str) -> list[str]:
    return [f"and {counted(number, noun)}"] if number > 0 else []


def _review(passes: int | None) -> str:
    if passes is None:
        return "plain skill"
    return {0: "no review", 1: "1 pass"}.get(passes, f"up to {passes} passes")
