"""What `ledger import` did, as text and as JSON."""

import json
import shlex
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from ledger.engine.base.terminal import counted
from ledger.importers.vale import Conversion, Setup
from ledger.workspace.config import FILE_NAME


def import_json(result: Conversion, out: Path) -> dict[str, object]:
    return {
        "format": 1,
        "ok": bool(result.rules),
        "out": out.as_posix() if result.rules else None,
        "converted": [{"name": name, "id": rule} for name, rule in result.ids.items()],
        "approximate": [asdict(remark) for remark in result.approximate],
        "skipped": [asdict(remark) for remark in result.skipped],
    }


def import_lines(result: Conversion, out: Path) -> Iterator[str]:
    yield from _conversion_lines(result, out)
    if result.rules:
        yield f"Next: ledger check FILE --rules {shlex.quote(out.as_posix())}"


def setup_json(setup: Setup, out: Path, project: Path | None) -> dict[str, object]:
    return {
        **import_json(setup.rules, out),
        "project": project.as_posix() if project and setup.rules.rules else None,
        "below_minimum": setup.rules.below_minimum,
        "keep_running": {"rules": _still_needed(setup.rules), "files": setup.unread},
    }


def setup_lines(setup: Setup, ini: Path, out: Path, project: Path | None) -> Iterator[str]:
    result = setup.rules
    yield from _conversion_lines(result, out)
    if not (project and result.rules):
        return
    yield f"{project.as_posix()} says where each one runs."
    if quiet := len(result.ids.keys() & result.below_minimum):
        yield f"It turns off {counted(quiet, 'rule')} below MinAlertLevel."
    if names := _still_needed(result):
        yield f"Keep running Vale for {counted(len(names), 'rule')}:"
        yield f"  vale --filter={shlex.quote(f'.Name in {json.dumps(names)}')} ."
    if setup.unread:
        globs = ", ".join(setup.unread)
        yield f"Keep running Vale on what is not Markdown, HTML or plain text in: {globs}"
    if project != ini.with_name(FILE_NAME):
        yield f"Next: copy those settings into the project file beside {ini.as_posix()}"
    else:
        move = f"cd {shlex.quote(ini.parent.as_posix())} && " if ini.parent != Path() else ""
        yield f"Next: {move}ledger check ."


def _conversion_lines(result: Conversion, out: Path) -> Iterator[str]:
    yield from (f"approximate: {remark.name}: {remark.reason}" for remark in result.approximate)
    yield from (f"not converted: {remark.name}: {remark.reason}" for remark in result.skipped)
    if result.rules:
        total = counted(len(result.rules) + len(result.skipped), "rule")
        yield f"Converted {len(result.rules):,} of {total} to {out.as_posix()}."
    else:
        yield "No rule could be converted, so nothing was written."


def _still_needed(result: Conversion) -> list[str]:
    """The rules that Vale reports and we cannot."""
    return [remark.name for remark in result.skipped if remark.name not in result.below_minimum]
