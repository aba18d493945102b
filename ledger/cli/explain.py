"""`ledger explain`: say what an id stands for."""

from pathlib import Path

import click

from ledger.checks import CHECKS
from ledger.cli import options
from ledger.diagnostics import did_you_mean, nearest
from ledger.engine.base.errors import Rejection, UsageError
from ledger.engine.base.wire import show
from ledger.report.blocks import BlockExplanation, block_names, explain_block
from ledger.report.explanation import Explanation, Trace, explain_check, explain_part
from ledger.report.kinds import KindExplanation, explain_kind, kind_names
from ledger.workspace.contract import open_family
from ledger.workspace.source import bundled_or


@click.command("explain")
@click.argument("id")
@options.source_option
@options.format_option
def command(id: str, source: Path, form: str) -> int:
    """Explain a check, a kind of rule, or a rule, card, judgment or block of a source."""
    explanation = _explain(id, source)
    show(form, explanation.to_json(), explanation.render())
    return 0


def _explain(id: str, source: Path) -> Explanation | BlockExplanation | KindExplanation:
    # A check comes first: it is most often asked about when the source does not load.
    if id.lower() in CHECKS:
        return explain_check(CHECKS[id.lower()])
    known, is_kind = [*CHECKS, *kind_names()], id.lower() in kind_names()
    if bundled_or(source).exists():
        try:
            trace = Trace(open_family(source))
        except Rejection:
            if is_kind:
                return explain_kind(id.lower())
            raise
        if part := trace.parts.get(id.lower()) or trace.parts.get(id.upper()):
            return explain_part(part, trace)
        blocks = block_names(trace.family)
        if id in blocks:
            return explain_block(blocks[id], trace.family)
        known += [*trace.parts, *blocks]
    if is_kind:
        return explain_kind(id.lower())
    lacks = "does not define it" if bundled_or(source).exists() else "does not exist"
    help = did_you_mean(nearest(id, known), "name another source with --source")
    raise UsageError(f"`{id}` is not a check, and {source.as_posix()} {lacks}", help)
