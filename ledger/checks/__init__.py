"""Files, a model and packages in, findings out. `CHECKS` is the one registry."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from ledger.checks import skills as skill_checks
from ledger.checks import source as source_checks
from ledger.checks.files import AgentFile
from ledger.checks.index import Index
from ledger.checks.registry import Check
from ledger.checks.source.faults import FAULTS
from ledger.checks.waiving import apply_waivers, bad_waiver, faults_in_settings
from ledger.engine.base.findings import Finding
from ledger.model.family import Family
from ledger.model.package import Package
from ledger.model.places import Waiver

CHECKS: Mapping[str, Check] = {
    check.id: check for check in (*FAULTS, *source_checks.CHECKS, *skill_checks.CHECKS, bad_waiver)
}


def run_checks(
    *,
    family: Family | None = None,
    packages: Sequence[Package] | None = None,
    plugin: Package | None = None,
    index: Index | None = None,
    files: Iterable[AgentFile] | None = None,
    waivers: Iterable[Waiver] = (),
    only: Iterable[Check] | None = None,
    complete: bool = True,
    switches: Mapping[str, bool] | None = None,
) -> list[Finding]:
    """What the checks find, at the family's levels and less what is waived.

    Checks on one file read `files`, or else all of the index.
    `complete` is False if some package could not be made, and so was not looked at.
    `switches` say whether a check runs, whatever its level.
    """
    inputs = {"family": family, "packages": packages, "plugin": plugin, "index": index}
    given = {name: value for name, value in inputs.items() if value is not None}
    levels = family.lint if family else {}
    is_on = {id: levels.get(id, check.level) != "off" for id, check in CHECKS.items()}
    is_on.update(switches or {})
    running = [
        check
        for check in (CHECKS.values() if only is None else only)
        if is_on[check.id] and check.needs <= {*given, *(["file"] if index else [])}
    ]
    chosen = list(index or () if files is None else files)
    findings = dict.fromkeys(
        _stamped(found, check, family) for check in running for found in _run(check, given, chosen)
    )
    # A waiver is idle only if its check saw all that there is to see.
    sure = {c.id for c in running if complete or c.inputs == ("family",)}
    kept, bad = apply_waivers(
        findings,
        [*waivers, *(family.waivers if family else ())],
        CHECKS,
        sure=set() if family and family.unread else sure,
    )
    if bad_waiver in running:
        kept += [_stamped(finding, bad_waiver, family) for finding in bad]
    return kept + list(faults_in_settings(family, CHECKS) if family and only is None else ())


def _run(check: Check, given: Mapping[str, object], files: list[AgentFile]) -> Iterator[Finding]:
    arguments = {name: given[name] for name in check.inputs if name in given}
    if not check.types:
        yield from check.run(**arguments)
    # Tiers share a template. What each computes from one field is one finding, however they differ.
    seen = set()
    for file in filter(check.is_for, files):
        for finding in check.run(file=file, **arguments):
            placed = file.placed(finding)
            key = placed.span, placed.level
            if key not in seen:
                yield placed
            if file.source_map and file.source_map.computed_from(*file.source.extent(finding.span)):
                seen.add(key)


def _stamped(finding: Finding, check: Check, family: Family | None) -> Finding:
    """The finding with its id and level. A check may lower the level; the author overrules it."""
    chosen = family.lint.get(check.id) if family else None
    usual = (check.level != "error" and not check.graded) or finding.level == "warning"
    mild = usual if chosen in (None, "off") else chosen == "warning"
    return replace(finding, id=finding.id or check.id, level="warning" if mild else "error")
