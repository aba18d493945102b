"""`ledger check`: run the rules of a source, and of rules files, on documents."""

from pathlib import Path

import click

from ledger.cli.options import PATH, SOURCE_HELP, original_option, rules_option
from ledger.cli.policy import policy_options
from ledger.cli.verdicts import Reporting, report_verdict, report_verdicts, verdict_options
from ledger.engine.base.files import read_text
from ledger.engine.rules.caps import uncapped
from ledger.engine.run.batch import DEADLINE, Settings
from ledger.engine.run.paths import lacking_original, run_and_report
from ledger.workspace.contract import project_rules
from ledger.workspace.documents import project_batch
from ledger.workspace.policy import Policy


@click.command("check")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@original_option
@click.option(
    "--context", type=PATH, metavar="FILE", multiple=True, help="Facts the rewrite may add."
)
@click.option("--source", type=PATH, help=SOURCE_HELP)
@rules_option("A rules.yaml, alone or beside --source.")
@click.option("--role", metavar="NAME", help="Run only this role's rules.")
@click.option("--fix", is_flag=True, help="Apply substitutions in place.")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Worker processes.")
@click.option(
    "--deadline",
    type=float,
    default=DEADLINE,
    show_default=True,
    metavar="SECONDS",
    help="The time that one rule may take on one megabyte.",
)
@policy_options
@verdict_options
def command(
    paths: tuple[str, ...],
    original: str | None,
    context: tuple[Path, ...],
    source: Path | None,
    rules_files: tuple[Path, ...],
    role: str | None,
    fix: bool,
    jobs: int | None,
    deadline: float,
    policy: Policy,
    reporting: Reporting,
) -> int:
    """Run your writing rules on documents.

    A PATH is a file, a folder, or - for standard input.
    """
    rules = project_rules(policy.config, source, rules_files, role)
    if not rules.faults.ok:
        return report_verdict(rules.faults, Reporting(reporting.form))
    if reporting.baseline or reporting.write_baseline:
        rules = rules._replace(rules=uncapped(rules.rules))
    texts = tuple(map(read_text, context))
    settings = Settings(role, deadline=deadline, workers=jobs, fix=fix, context=texts)
    describe = {rule.id: rule.message for rule in rules.rules}
    why = lacking_original(rules.rules, original)
    return run_and_report(
        project_batch(rules, paths, policy, settings, original),
        lambda verdicts: report_verdicts(verdicts, reporting, describe, policy, why),
    )
