"""`ledger explain`: say what an id stands for."""

from collections.abc import Sequence
from pathlib import Path

import click

from ledger.checks import CHECKS
from ledger.cli import options
from ledger.diagnostics import did_you_mean, listed, nearest
from ledger.engine.base.errors import Rejection, UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.wire import show
from ledger.loader.rules import load_lone_rules
from ledger.report.blocks import BlockExplanation, block_names, explain_block
from ledger.report.explanation import (
    Explanation,
    Trace,
    explain_check,
    explain_lone_rule,
    explain_part,
)
from ledger.report.kinds import KindExplanation, explain_kind, kind_names
from ledger.workspace.config import find_config
from ledger.workspace.contract import open_family
from ledger.workspace.source import bundled_or


@click.command("explain")
@click.argument("id")
@options.source_option
@options.rules_option("A file of rules to look in too.  [default: the project file's]")
@options.format_option
def command(id: str, source: Path, rules_files: tuple[Path, ...], form: str) -> int:
    """Explain a check, a rule or a kind of rule, or a card, judgment or block of a source."""
    explanation = _explain(id, source, rules_files)
    show(form, explanation.to_json(), explanation.render())
    return 0


def _explain(
    id: str, source: Path, files: Sequence[Path]
) -> Explanation | BlockExplanation | KindExplanation:
    # A check comes first: it is most often asked about when the source does not load.
    if id.lower() in CHECKS:
        return explain_check(CHECKS[id.lower()])
    files = files or find_config().rules
    loaded = [load_lone_rules(read_text(file)) for file in files]
    lone = {rule.id: rule for rules, _ in loaded for rule in rules}
    faults = [fault for _, found in loaded for fault in found if fault.level == "error"]
    if id.lower() in lone and not faults:
        return explain_lone_rule(lone[id.lower()])
    known, is_kind = [*CHECKS, *kind_names(), *lone], id.lower() in kind_names()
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
    if faults:
        raise Rejection(f"{faults[0].span}: {faults[0].message}", faults[0].help)
    lacks = "does not define it" if bundled_or(source).exists() else "does not exist"
    help = did_you_mean(nearest(id, known), "say where it is with --source or --rules")
    nor = f" or a rule of {listed((file.as_posix() for file in files), 'or')}" if files else ""
    raise UsageError(f"`{id}` is not a check{nor}, and {source.as_posix()} {lacks}", help)
