"""`ledger rewrite`: a writer from draft to delivery, with a model in every seat."""

import sys
from pathlib import Path

import click

from ledger.cli.model_options import ModelOptions, model_options
from ledger.cli.options import exclude_option, findings_format_option
from ledger.cli.unattended import Attempt, Work, work_options
from ledger.cli.verdicts import Reporting, print_report, report_verdict
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import STANDARD_INPUT
from ledger.engine.base.findings import Verdict
from ledger.engine.base.terminal import counted, printable
from ledger.reviewing.assignment import writer_of
from ledger.reviewing.delivery import Delivered, Delivery, targets
from ledger.reviewing.pages import find_pages
from ledger.reviewing.rewrite import Rewriter
from ledger.workspace.config import find_config
from ledger.workspace.contract import open_family, project_rules
from ledger.workspace.policy import Policy


@click.command("rewrite")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    required=True,
    help="The folder for the new pages.",
)
@click.option("--force", is_flag=True, help="Replace files there that this run did not write.")
@exclude_option
@work_options
@model_options()
@findings_format_option
def command(
    paths: tuple[str, ...],
    out: Path,
    force: bool,
    exclude: tuple[str, ...],
    work: Work,
    spec: str,
    options: ModelOptions,
    form: str,
) -> int:
    """Have a model rewrite documents, then review and repair them. The inputs stay as they are.

    A PATH is a file or a folder. Each page goes to the same relative path under --out.
    """
    if STANDARD_INPUT in paths:
        raise UsageError("standard input has no path to keep under --out", "save it as a file")
    policy = Policy(find_config(), exclude=exclude)
    rules = project_rules(policy.config, work.source, work.rules_files)
    if not rules.faults.ok:
        return report_verdict(rules.faults, Reporting(form))
    assignment = writer_of(open_family(work.source), work.role, work.tier)
    policy.require_known([*(rule.id for rule in rules.rules), *assignment.family.declared["card"]])
    attempt = Attempt("rewrite", assignment, spec, options)
    found = find_pages(paths, policy, run=options.run, out=out)
    places = targets([page.path for page in found], paths, out, work.context_files)
    rewriter = Rewriter(assignment, rules.scripts, attempt.asker)
    delivery = Delivery(rewriter, rules.rules, policy, work.context(), force)
    delivery.require_room(places)
    attempt.announce()
    pages = delivery.run(places)
    if options.dry_run:
        return attempt.show_dry_run(form, ", and then more to review and repair what comes back")

    verdict = Verdict.merge(page.verdict for page in pages)
    ok = all(page.ok for page in pages)
    data = attempt.record(verdict, {"ok": ok, "pages": [page.to_json() for page in pages]})
    describe = {rule.id: rule.message for rule in rules.rules}
    print_report(verdict, Reporting(form), describe, more=data)
    sys.stdout.flush()
    for page in pages:
        if page.out:
            print(printable(_line(page)), file=sys.stdout if form == "text" else sys.stderr)
    return max(
        verdict.exit_code, int(not ok), attempt.close(verdict, (page.fault for page in pages))
    )


def _line(page: Delivered) -> str:
    data = page.to_json()
    line = f"Wrote {data['out']}: {'passed' if page.ok else 'not passed'}"
    if page.result and not page.ok:
        line += f" ({'; '.join(page.result.causes)})"
    if data["repaired"]:
        line += f", after {counted(len(data['repaired']), 'repair')}"
    if not data["rounds"]:
        line += "; no reviewer read it"
    return line
