"""`ledger review`: the rules and the cards on documents, with a model as every reviewer."""

import sys

import click

from ledger.cli.model_options import ModelOptions, model_options
from ledger.cli.options import original_option
from ledger.cli.policy import policy_options
from ledger.cli.unattended import Attempt, Work, work_options
from ledger.cli.verdicts import Reporting, print_report, report_verdict, settled, verdict_options
from ledger.engine.base.findings import Verdict
from ledger.engine.base.terminal import counted, printable
from ledger.engine.review.relevance import only_compares
from ledger.engine.rules.caps import caps_of
from ledger.engine.run.paths import NEEDS_ORIGINAL, lacking_original
from ledger.report.ci import render_error
from ledger.reviewing.assignment import reviewer_of
from ledger.reviewing.outcome import ReviewOutcome
from ledger.reviewing.pages import find_pages
from ledger.reviewing.review import Review
from ledger.workspace.baseline import subtract
from ledger.workspace.contract import open_family, project_rules
from ledger.workspace.policy import Policy


@click.command("review")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@original_option
@work_options
@model_options()
@policy_options
@verdict_options
def command(
    paths: tuple[str, ...],
    original: str | None,
    work: Work,
    spec: str,
    options: ModelOptions,
    policy: Policy,
    reporting: Reporting,
) -> int:
    """Have a model review documents by your cards, and run your rules on them.

    A PATH is a file, a folder, or - for standard input. With --since, it defaults to this folder.
    """
    if not (paths or policy.changes):
        raise click.UsageError("Name a PATH to review, or give --since.")
    rules = project_rules(policy.config, work.source, work.rules_files)
    if not rules.faults.ok:
        return report_verdict(rules.faults, Reporting(reporting.form))
    assignment = reviewer_of(open_family(work.source), work.role, work.tier)
    attempt = Attempt("review", assignment, spec, options)
    review = Review(assignment, rules, policy, attempt.asker, work.context())
    policy.require_known(review.ids)
    if reporting.baseline:
        # A baseline that cannot be read is better found before any call is paid for.
        subtract(Verdict(), reporting.baseline)
    globs = {glob for card in assignment.dose.cards for glob in card.files}
    found = find_pages(
        paths or ["."], policy, globs, original, run=options.run, unchanged=bool(review.edits)
    )
    if found and assignment.dose.passes:
        attempt.announce()
    pages = review.run(found)
    if options.dry_run:
        goes_on = assignment.dose.passes > 1 or assignment.dose.falsify
        more = ", and more if they confirm a fault" if goes_on else ""
        return attempt.show_dry_run(reporting.form, more)

    verdict = settled(Verdict.merge(page.verdict for page in pages), reporting)
    caps = caps_of(rules.rules)
    outcome = ReviewOutcome(assignment, caps, pages, verdict, reporting.baseline, reporting.strict)
    if outcome.requoted:
        more = counted(len(outcome.requoted), "more finding")
        print(f"It holds {more} in other words.", file=sys.stderr)
    data = attempt.record(outcome.verdict, outcome.to_json(policy))
    describe = {rule.id: rule.message for rule in rules.rules}
    describe |= {card.id: f"{card.title}\n\n{card.criterion}" for card in assignment.dose.cards}
    why = lacking_original(rules.rules, original)
    for card in assignment.dose.cards:
        if not assignment.dose.passes:
            why[card.id] = "the cards (this tier has no review)"
        elif only_compares(card) and not (original or review.context):
            why[card.id] = NEEDS_ORIGINAL
    print_report(outcome.folded, reporting, describe, policy, data, why=why)
    sys.stdout.flush()
    # GitHub shows ten errors a step, so none is spent on a page that has one already.
    failed = {finding.span.path for finding in outcome.verdict.errors}
    for path, failure in outcome.failures.items():
        if reporting.form == "github" and path not in failed:
            print(render_error("Not passed", failure))
        else:
            print(printable(f"error: {failure}"), file=sys.stderr)
    return max(outcome.exit_code, attempt.close(verdict, (page.fault for page in pages)))
