"""`ledger adopt`: turn hand-written skills into a source, and keep it up with their edits."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

import click

from ledger.cli.options import PATH, format_option
from ledger.engine.base.errors import UsageError
from ledger.engine.base.terminal import printable
from ledger.engine.base.wire import show
from ledger.importers.adopt import adopt
from ledger.importers.adopt.drafts import draft
from ledger.importers.update import update
from ledger.report.adoption import adoption_json, adoption_lines, draft_json, draft_lines
from ledger.report.update import update_json, update_lines
from ledger.workspace.config import find_config


@click.command("adopt")
@click.argument("folder", metavar="SKILLS_DIR", type=PATH)
@click.option("--into", type=PATH, metavar="DIR", help="The source's folder.  [default: source]")
@click.option("--in-place", is_flag=True, help="Have the source build into SKILLS_DIR.")
@click.option("--update", "updates", is_flag=True, help="Carry edits and new skills into a source.")
@click.option("--dry-run", is_flag=True, help="With --update: write nothing, and show each edit.")
@click.option("--detach", is_flag=True, help="With --update: keep each edit to its own skill.")
@click.option("--prune", is_flag=True, help="With --update: remove deleted skills from the source.")
@click.option("--draft", "skill", metavar="SKILL", help="Draft rules from one skill or page.")
@format_option
def command(
    folder: Path,
    into: Path | None,
    skill: str | None,
    form: str,
    *,
    in_place: bool,
    updates: bool,
    **choices: bool,
) -> int:
    """Turn hand-written skills into a source that builds back to the same bytes.

    Sections and files that several skills share move to one place. SKILLS_DIR is only read, unless
    you pass --in-place, which adds a list of its built files, or --update.
    """
    if not updates and (flags := [name for name, given in choices.items() if given]):
        raise UsageError(f"--{flags[0].replace('_', '-')} works only with --update")
    if skill is not None and (updates or in_place):
        raise UsageError("--draft only prints, so run it apart from --update and --in-place")
    if skill is not None:
        rows = draft(folder, into or _existing_source(folder), skill)
        show(form, draft_json(rows), *map(printable, draft_lines(rows)))
    elif updates:
        outcome = update(folder, into or _existing_source(folder), **choices)
        _name_left_out(outcome.new.left_out)
        show(form, update_json(outcome), *map(printable, update_lines(outcome)))
        return int(bool(outcome.plan.left))
    else:
        into = into or Path("source")
        adoption = adopt(folder, into, in_place=in_place)
        _name_left_out(adoption.originals.left_out)
        lines = adoption_lines(adoption, folder, into)
        show(form, adoption_json(adoption, into), *map(printable, lines))
    return 0


def _existing_source(folder: Path) -> Path:
    """The project's source, or else one in or beside the skills."""
    places = (
        find_config().existing_source,
        Path("source"),
        folder / "source",
        Path(os.path.normpath(folder / ".." / "source")),
    )
    return next((p for p in places if p and (p / "family.yaml").is_file()), Path("source"))


def _name_left_out(left_out: Mapping[str, str]) -> None:
    for path, why in left_out.items():
        print(printable(f"left out: {path}: {why}"), file=sys.stderr)
