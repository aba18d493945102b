"""`ledger build`: compile a source into skills."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ledger.cli import options
from ledger.engine.base.errors import exit_code_of
from ledger.engine.base.terminal import counted, printable
from ledger.engine.base.wire import print_json
from ledger.engine.output.display import print_refusals, print_verdict
from ledger.report.builds import render_packages, render_stale
from ledger.workspace.build import Build, build


@click.command("build")
@options.source_argument
@click.option("--out", type=options.PATH, help="The output folder.  [default: from family.yaml]")
@click.option("--check", is_flag=True, help="Write nothing; exit 1 unless the output is current.")
@options.force_option
@options.layout_option
@options.target_option
@click.option("--zip", is_flag=True, help="Also write each package as an archive that works alone.")
@click.option("--watch", is_flag=True, help="Build again whenever the source changes.")
@options.format_option
def command(source: Path, watch: bool, form: str, **choices: Any) -> int:
    """Lint SOURCE (default: source), and compile it into skills."""

    def once() -> int:
        result = build(source, **choices)
        print_refusals(result.verdict)
        if form == "json":
            print_json(result.to_json())
        else:
            _print(result, check=choices["check"])
        return result.exit_code

    return _keep_building(source, once) if watch else once()


def _print(result: Build, *, check: bool) -> None:
    if result.verdict.findings:
        print_verdict(result.verdict)
    if result.out is None:
        print("Nothing was built.")
        return
    out = printable(result.out.as_posix())
    if result.stale:
        print(render_stale(result, result.out.as_posix()))
    elif check:
        print(f"{out} is current.")
    else:
        print(render_packages(result.packages))
        changed = counted(len(result.changes), "file")
        print(f"{counted(len(result.packages), 'package')} in {out}; {changed} changed.")


def _keep_building(source: Path, once: Callable[[], int]) -> int:
    from ledger.workspace.watch import edits

    for _ in edits(source):
        exit_code_of(once)
        print(f"Watching {printable(source.as_posix())}. Ctrl-C ends it.", file=sys.stderr)
    return 0
