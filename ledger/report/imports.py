"""What `ledger import` did, as text and as JSON."""

import shlex
from dataclasses import asdict
from pathlib import Path

from ledger.engine.base.terminal import counted
from ledger.importers.vale import Import


def import_json(result: Import, out: Path) -> dict[str, object]:
    return {
        "format": 1,
        "ok": bool(result.rules),
        "out": out.as_posix() if result.rules else None,
        "converted": [{"name": name, "id": rule} for name, rule in result.ids.items()],
        "approximate": [asdict(remark) for remark in result.approximate],
        "skipped": [asdict(remark) for remark in result.skipped],
    }


def import_lines(result: Import, out: Path) -> list[str]:
    lines = [f"approximate: {remark.name}: {remark.reason}" for remark in result.approximate]
    lines += (f"not converted: {remark.name}: {remark.reason}" for remark in result.skipped)
    if not result.rules:
        return [*lines, "No rule could be converted, so nothing was written."]
    total = counted(len(result.rules) + len(result.skipped), "rule")
    return [
        *lines,
        f"Converted {len(result.rules):,} of {total} to {out.as_posix()}.",
        f"Next: ledger check FILE --rules {shlex.quote(out.as_posix())}",
    ]
