"""`ledger import`."""

import shlex
from dataclasses import asdict
from pathlib import Path

import click

from ledger.cli.options import PATH, format_option
from ledger.engine.terminal import as_json, counted, printable
from ledger.importers.vale import Import, import_style
from ledger.workspace.sealed import YAML_SEAL, write_sealed


@click.group("import")
def command() -> None:
    """Convert another tool's rules."""


@command.command()
@click.argument("style_dir", type=PATH)
@click.option("--out", type=PATH, required=True, help="The rules file to write.")
@click.option("--force", is_flag=True, help="Replace a file that ledger did not write as it is.")
@format_option
def vale(style_dir: Path, out: Path, force: bool, form: str) -> int:
    """Convert a Vale style, or a folder of styles, to a rules file.

    Google/AMPM.yml becomes the rule google-ampm. What cannot be converted is listed, with why.
    """
    result = import_style(style_dir)
    if result.rules:
        write_sealed(out, result.text, YAML_SEAL, force=force)
    if form == "json":
        print(as_json(_to_json(result, out)), end="")
    else:
        print("\n".join(map(printable, _lines(result, out))))
    return 0 if result.rules else 1


def _to_json(result: Import, out: Path) -> dict[str, object]:
    return {
        "format": 1,
        "ok": bool(result.rules),
        "out": out.as_posix() if result.rules else None,
        "converted": [{"name": name, "id": rule} for name, rule in result.ids.items()],
        "approximate": [asdict(remark) for remark in result.approximate],
        "skipped": [asdict(remark) for remark in result.skipped],
    }


def _lines(result: Import, out: Path) -> list[str]:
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
