"""`ledger eval`: one module for each measurement."""

import click

from ledger.cli.lazy import LazyGroup


@click.group(
    "eval",
    cls=LazyGroup,
    package=__name__,
    summaries={
        "register": "Record a plan's hash before it runs.",
        "calibrate": "Measure whether a model applies the cards as written.",
        "compare": "Measure whether one version of a skill beats another.",
        "log": "Read the decision log and check its chain.",
        "triggers": "Score queries against descriptions.",
        "mutate": "Break the source, and list what nothing notices.",
    },
)
def command() -> None:
    """Measure skills: calibrate, compare, sweep triggers, mutate."""
