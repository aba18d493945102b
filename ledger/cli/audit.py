"""`ledger audit`: hold transcripts to the rules, and count what skills did."""

from dataclasses import replace
from pathlib import Path

import click

from ledger.audit import audit_files
from ledger.audit.scope import open_scope
from ledger.cli.options import PATH, SOURCE_HELP, formats_option, rules_option, strict_option
from ledger.cli.verdicts import strictly
from ledger.engine.base.wire import print_json
from ledger.engine.output.display import print_refusals, render_finding, render_summary
from ledger.report.audit import render_counts
from ledger.report.ci import sarif
from ledger.report.tally import render_concise
from ledger.workspace.config import find_config


@click.command("audit")
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@click.option("--source", type=PATH, help=SOURCE_HELP)
@rules_option("A rules.yaml, whose rules all apply from the start.")
@click.option("--root", metavar="DIR", help="The project's root.  [default: where a session began]")
@strict_option
@formats_option("text", "concise", "json", "sarif")
def command(
    paths: tuple[Path, ...],
    source: Path | None,
    rules_files: tuple[Path, ...],
    root: str | None,
    strict: bool,
    form: str,
) -> int:
    """Show which rules agents broke, and which skills they used.

    A PATH is a transcript of Claude Code, Codex or Gemini CLI, a JSON list of steps, or a folder
    of them.
    """
    source, files = find_config().rule_origins(source, rules_files)
    if root and Path(root).is_dir():
        root = Path(root).absolute().as_posix()
    audit = audit_files(paths, open_scope(source, files, root))
    verdict = strictly(audit.verdict) if strict else audit.verdict
    if form == "json":
        origin = {"family": audit.scope.family, "judges": audit.scope.judges}
        print_json(verdict.to_json() | origin | audit.counts_to_json())
    elif form == "sarif":
        print_json(sarif(verdict, {rule.id: rule.message for rule in audit.scope.rules}))
    else:
        is_brief = form == "concise"
        for finding in verdict.findings:
            print(render_concise(finding) if is_brief else render_finding(finding) + "\n", end="")
        # Each unchecked transcript has a refusal, which names it.
        rules = tuple(id for id in verdict.unchecked if id in audit.scope.ids)
        print(render_counts(audit) + render_summary(replace(verdict, unchecked=rules)), end="")
    print_refusals(verdict)
    return verdict.exit_code
