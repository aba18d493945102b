"""The two ways in which an author overrules a check: a waiver, and `lint:` in `family.yaml`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from ledger.checks.registry import check
from ledger.diagnostics import FAULT_IDS, did_you_mean, nearest
from ledger.engine.base.findings import Finding
from ledger.model.family import Family
from ledger.model.places import Waiver

#: Their findings are about a whole file, and may point at a line where no comment can stand.
_OF_WHOLE_FILES = ("oversized",)


@check("error")
def bad_waiver() -> Iterator[Finding]:
    """A waiver gives no reason, names no check, or has nothing to waive.

    A reason lets the next reader judge whether the exception still holds. A waiver that outlives
    its finding would hide the next fault on that line. A bad waiver waives nothing.
    """
    # Waivers are judged after every other check has run, by the functions below.
    yield from ()


def _malformed(waiver: Waiver, checks: Collection[str]) -> Finding | None:
    at, id = waiver.span, waiver.check
    if not id:
        return Finding(at, "this waiver names no check", "write `ledger: ignore[CHECK] reason`")
    if id not in checks:
        meant = nearest(id, checks)
        help = did_you_mean(meant, "copy the id from the finding")
        return Finding(at, f"there is no check `{id}`", help, meant)
    if id in FAULT_IDS or id == bad_waiver.id:
        return Finding(at, f"`{id}` cannot be waived", "mend the fault, and delete the comment")
    if not waiver.reason:
        return Finding(at, "this waiver gives no reason", "say why, after the `]`")
    return None


def _idle(waiver: Waiver) -> Finding:
    return Finding(
        waiver.span,
        f"there is no `{waiver.check}` here to waive",
        help="delete the comment, or move it onto or right above the finding's line",
    )


def apply_waivers(
    findings: Iterable[Finding],
    waivers: Iterable[Waiver],
    checks: Collection[str],
    *,
    sure: Collection[str],
) -> tuple[list[Finding], list[Finding]]:
    """The findings that stand, and one for each bad waiver."""
    bad = []
    unused: dict[Waiver, None] = {}
    covering: dict[tuple[str, str, int], list[Waiver]] = defaultdict(list)
    for waiver in dict.fromkeys(waivers):
        if fault := _malformed(waiver, checks):
            bad.append(fault)
            continue
        unused[waiver] = None
        # Nothing can stand above a frontmatter, where findings about a whole file point.
        whole_file = () if waiver.span.path.endswith(".yaml") else (1,)
        for line in {*waiver.lines, *whole_file}:
            covering[waiver.check, waiver.span.path, line].append(waiver)
    kept = []
    for finding in findings:
        lines = (finding.span.line, 1) if finding.id in _OF_WHOLE_FILES else (finding.span.line,)
        applying = [w for n in lines for w in covering.get((finding.id, finding.span.path, n), ())]
        for waiver in applying:
            unused.pop(waiver, None)
        if not applying:
            kept.append(finding)
    return kept, [*bad, *(_idle(waiver) for waiver in unused if waiver.check in sure)]


def faults_in_settings(family: Family, checks: Collection[str]) -> Iterator[Finding]:
    for id, level in family.lint.items():
        place = family.place.at("lint", id)
        if id not in checks:
            meant = nearest(id, checks)
            help = did_you_mean(meant)
            yield Finding(place.head, f"there is no check `{id}`", help, meant, id="schema")
        elif id in FAULT_IDS and level != "error":
            message = f"`{id}` is always an error, because what cannot be read cannot be built"
            yield Finding(place.span, message, "delete this line", id="schema")
