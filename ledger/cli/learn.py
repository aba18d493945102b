"""`ledger learn`: a patch for the source, from what reviews, rulings and audits found."""

import shlex
from contextlib import suppress
from pathlib import Path

import click

from ledger.cli import options
from ledger.engine.base.errors import UsageError
from ledger.engine.base.wire import show
from ledger.learning import learn
from ledger.report.learning import lessons_json, render_lessons, render_proposals
from ledger.workspace.output.generated import YAML_SEAL, require_unedited, write_sealed


@click.command("learn")
@click.argument("paths", nargs=-1, required=True, type=options.PATH, metavar="PATH...")
@options.source_option
@click.option(
    "--approved",
    type=options.PATH,
    metavar="DIR",
    help="Pages that people are content with. A proposal that fires on one is not made.",
)
@click.option(
    "--out", type=options.PATH, required=True, metavar="FILE", help="Write the patch there."
)
@options.force_option
@options.format_option
def command(
    paths: tuple[Path, ...], source: Path, approved: Path | None, out: Path, force: bool, form: str
) -> None:
    """Propose changes to a source, from reviews, rulings and audits. It calls no model.

    A PATH is a run folder, the JSON of a review or an audit, or a folder of those. The source is
    left as it is: read the patch, and apply it with `git apply`.
    """
    if not force:
        require_unedited(out, YAML_SEAL)
    lessons = learn(paths, source, approved)
    if lessons.proposals:
        write_sealed(out, render_proposals(lessons), YAML_SEAL, force=force, verbatim=True)
    else:
        # An earlier patch of ours would pass for the result of this run.
        with suppress(UsageError):
            require_unedited(out, YAML_SEAL)
            out.unlink(missing_ok=True)
    name = out.as_posix()
    show(form, lessons_json(lessons, name), render_lessons(lessons, shlex.quote(name)))
